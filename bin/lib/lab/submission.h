/* The zip that a student hands in: the results, beside the files that they were computed from. */
#pragma once

#include "lab/lab.h"

/* Copies the files to eval/.bundle/, checking each against the records so that no zip pairs a score
 * with other bytes, and runs COMMAND, a grade-bundle. */
void submission_pack(const struct lab *lab, struct list command);

bool submission_is_current(const struct lab *lab);
void submission_remove_if_outdated(const struct lab *lab);
