/* What a test suite reported, whatever the format. */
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
