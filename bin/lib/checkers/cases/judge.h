/* Judging cases: each is run in its own way, and what it did is held against what it should. */
#pragma once

#include "checkers/cases/trial.h"
#include "score/check.h"

/* Of standard output alone. */
struct verdict judge_output(const struct judge *judge, const struct test_case *test,
                            const struct outcome *outcome);

/* Prints a check line for each of GROUPS, which share out SPLIT by their weights. */
void judge_groups(struct judge *judge, struct list groups, struct split *split);
