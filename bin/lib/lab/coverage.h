/* Which checks tell which wrong answers from the solution. */
#pragma once

#include "lab/trials.h"

/* The check in RECORD that corresponds to the one at INDEX in MODEL, or NULL. */
const struct check *check_counterpart(const struct record *model, size_t index,
                                      const struct record *record);

/* Prints the table, and points out each check that no wrong answer fails. */
void coverage_print(const struct lab *lab, struct list trials);
