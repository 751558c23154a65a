/* Kattis's output validators: VALIDATOR INPUT ANSWER FEEDBACK/ [FLAG]... exits 42 or 43. */
#pragma once

#include "checkers/cases/trial.h"

/* The validator of TEST, or NULL. */
struct validator *validator_of(const struct judge *judge, const struct test_case *test);

/* One call of a validator. Its files lie where student code cannot read them. */
struct call {
    struct list argv;
    const char *feedback;
    int errors; /* for its standard error */
};

/* Builds the validator if it has not been built. */
struct call validator_prepare(const struct judge *judge, const struct test_case *test);

/* Sets OUTCOME's verdict from the STATUS that the call ended with, and from what it wrote. Dies if
 * it broke the protocol. */
void validator_conclude(const struct call *call, int status, const struct test_case *test,
                        struct outcome *outcome);

/* All of that, for a program that has ended. */
void validator_judge(const struct judge *judge, const struct test_case *test,
                     struct outcome *outcome);

enum { VALIDATOR_ACCEPTS = 42, VALIDATOR_REJECTS = 43 };
