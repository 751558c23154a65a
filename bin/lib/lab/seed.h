/* Giving a student their templates, and noticing work that was done in partial/ by mistake. */
#pragma once

#include "lab/lab.h"

/* Is there nothing for lab_seed to do or say? */
bool lab_is_seeded(const struct lab *lab);

void lab_seed(const struct lab *lab);
