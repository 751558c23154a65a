/* The last look at a handout, for answers that it would give away. */
#pragma once

#include "lab/lab.h"

/* Dies, naming each place, if HANDOUT hold any. */
void guard_handout(const struct lab *lab, struct list handout);
