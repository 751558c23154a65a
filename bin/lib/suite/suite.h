/* What a test suite reported, whatever the format. */
#pragma once

#include "base/list.h"
#include "base/text.h"

enum { MOST_TESTS = 100000 };

struct test {
    const char *name, *group; /* the group is JUnit's classname, or "" */
    bool passed;
    struct text message;
};

struct suite {
    struct list tests;
    size_t lost;       /* announced, or evidently there, but never reported */
    bool unplanned;    /* it stopped early without saying how many there are, so LOST is a guess */
    const char *error; /* why the report cannot be read at all, with its line */
};

struct suite tap_read(struct text report);
struct suite xunit_read(struct text report);
