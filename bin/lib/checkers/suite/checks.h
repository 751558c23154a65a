/* A suite's tests as check lines. */
#pragma once

#include "checkers/suite/suite.h"
#include "run/student.h"

struct grading {
    const struct student *student;
    points whole;
    struct list rules;    /* from weights_read, if any */
    size_t expected;      /* how many tests there are, or 0 */
    const char *why_lost; /* the note for tests that were not reported */
    bool trusted;         /* student code could have written the report */
};

void checks_print(const struct grading *grading, const struct suite *suite);
