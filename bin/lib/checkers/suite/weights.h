/* What each of a suite's tests is worth. The whole never depends on which tests were reported. */
#pragma once

#include "checkers/suite/suite.h"

struct weighed {
    const char *name;
    double weight;
    const struct test *test; /* NULL for tests that were not reported */
};

/* Lines of "WEIGHT NAME" or "WEIGHT PATTERN (N tests)". Dies, with the line, on anything else. */
struct list weights_read(const char *path);

/* By RULES from weights_read; with none, equally among at least EXPECTED tests. */
struct list weights_apply(struct list rules, size_t expected, const struct suite *suite);
