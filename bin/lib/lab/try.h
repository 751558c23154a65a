/* `make try-STEP`: the step's `try` command, on the terminal and for no score. */
#pragma once

#include "lab/lab.h"

void step_try(const struct lab *lab, const struct step *step);
