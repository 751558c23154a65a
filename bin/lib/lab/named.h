/* Which words of a step's command are the instructor's files. */
#pragma once

#include "lab/lab.h"

/* Sets STEP's named and doubtful. */
void step_find_named(const struct lab *lab, struct step *step);
