/* What a test suite reported, whatever the format, and what each test is worth. */
#pragma once

#include "score/points.h"
#include "score/visibility.h"

enum { MOST_TESTS = 100000 };

/* What a test says of itself, in a report that carries points. */
struct marks {
    double score, max_score;
    enum visibility visibility;
    const char *number; /* may be "" */
    struct list tags;
};

struct test {
    const char *name, *group; /* the group is its class, suite or file, or "" */
    bool passed;
    struct text message;
    const struct marks *marks; /* only in Gradescope's format */
};

struct suite {
    struct list tests;
    size_t lost;       /* announced, but never reported */
    bool planned;      /* it said how many there are */
    bool stopped;      /* early, with no telling how many tests were left */
    const char *error; /* why the report cannot be read at all, with its line */

    bool may_hide;           /* its format can hide tests; known even if it cannot be read */
    double score;            /* the report's own total, which need not be its tests' sum */
    struct list leaderboard; /* of jv: objects with a name, a value and an order */
};

/* Reads any format. NAMES are those of tests that are known to exist; see tap_read. */
struct suite suite_read(struct text report, struct list names);

bool is_report(struct text text); /* in a known format, though perhaps malformed */

bool has_points(const struct suite *suite); /* its tests have marks */
void suite_add(struct suite *suite, struct suite more);

/* A "#" within one of NAMES starts no directive. */
struct suite tap_read(struct text report, struct list names);
struct suite xunit_read(struct text report);
struct suite libtest_read(struct text report);
struct suite gotest_read(struct text report);
struct suite gradescope_read(struct text report);

/* Sorts the suite's tests by name, from the one at FIRST on. A test's place decides how its share
 * is rounded, so it must not be left to a runner's threads or hash tables. */
void suite_sort_from(struct suite *suite, size_t first);

/* A copy that can be split as a string: each NUL has become a space. */
struct text report_without_nuls(struct text report);

/* The names of the tests in a bats file, or in a folder of them. */
struct list bats_names(const char *path);

/* The weights' total never depends on which tests were reported. */
struct weighed {
    const char *name;
    double weight;
    const struct test *test; /* NULL for tests that were not reported */
    bool uncovered;          /* there are rules, and none for it */
};

/* Lines of "WEIGHT NAME" or "WEIGHT PATTERN (N tests)". Dies, with the line, on anything else. */
struct list weights_read(const char *path);

struct list weights_names(struct list rules);

/* By RULES from weights_read; with none, equally among at least EXPECTED tests. */
struct list weights_apply(struct list rules, size_t expected, const struct suite *suite);
