/* Running student code on one case after another, each from the same files. */
#pragma once

#include "checkers/cases/cases.h"
#include "checkers/compare/compare.h"
#include "run/student.h"

struct judge {
    struct student *student; /* in a private copy */
    struct list command;
    struct comparison how;
    const char *comparer; /* the instructor's own command, or NULL */
    bool show_hidden;
    double seconds; /* for one case */
    size_t cases, cases_left;
    double seconds_slept;
};

/* The fraction that TEST earns; sets NOTE to what the student may be told if that is not 1. */
double judge_case(struct judge *judge, const struct test_case *test, const char **note);
