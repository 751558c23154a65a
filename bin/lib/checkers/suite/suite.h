/* What a test suite reported, whatever the format, and what each test is worth. */
#pragma once

#include "base/base.h"

enum { MOST_TESTS = 100000 };

struct test {
    const char *name, *group; /* the group is JUnit's classname, or "" */
    bool passed;
    struct text message;
};

struct suite {
    struct list tests;
    size_t lost;       /* announced, but never reported */
    bool planned;      /* it said how many there are */
    bool stopped;      /* early, with no telling how many tests were left */
    const char *error; /* why the report cannot be read at all, with its line */
};

struct suite tap_read(struct text report);
struct suite xunit_read(struct text report);

/* The weights' total never depends on which tests were reported. */
struct weighed {
    const char *name;
    double weight;
    const struct test *test; /* NULL for tests that were not reported */
};

/* Lines of "WEIGHT NAME" or "WEIGHT PATTERN (N tests)". Dies, with the line, on anything else. */
struct list weights_read(const char *path);

/* By RULES from weights_read; with none, equally among at least EXPECTED tests. */
struct list weights_apply(struct list rules, size_t expected, const struct suite *suite);
