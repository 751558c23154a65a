/* A case in which the program talks to a validator, each one's output being the other's input. */
#pragma once

#include "checkers/cases/trial.h"

/* A rejection that comes first ends the program, and stands. A program that fails first has failed
 * in that way, whatever the validator would make of its silence. */
void interaction_run(struct judge *judge, const struct test_case *test, struct outcome *outcome);
