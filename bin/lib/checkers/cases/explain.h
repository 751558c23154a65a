/* What a student is told of a case that failed. Nothing of a hidden one is shown. */
#pragma once

#include "checkers/cases/trial.h"

/* DIFFERENCE is NULL if the fault lies in how the program ended. */
const char *explain_case(const struct judge *judge, const struct test_case *test,
                         struct outcome *outcome, const char *difference);

/* For a case that a validator accepted; it may be "". */
const char *explain_acceptance(const struct judge *judge, const struct outcome *outcome);
