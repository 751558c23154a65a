/* What a regrade's hand marks make of a student's records. The stored ones never change. */
#pragma once

#include "lab/lab.h"

/* Amends RECORDS, which are the copies that grade-merge will be given. A mark takes the place of
 * its own step's score. A step that `requires` had barred, and whose bars have all been given full
 * marks, is left to be marked too: its checker never ran, and its 0 no longer has a reason. */
void marks_apply(const struct lab *lab, struct list records);
