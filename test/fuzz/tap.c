/* The input is a suite's report. */
#include "checkers/suite/suite.h"
#include "fuzz.h"

#include <string.h>

static size_t passes(struct suite suite)
{
    size_t count = 0;
    FOR_EACH (struct test, test, suite.tests)
        count += test->passed;
    return count;
}

static size_t lines_with_ok(struct text report)
{
    size_t count = 0;
    for (struct text rest = text_plain(report); rest.size;) {
        struct text line = take_until(&rest, "\n");
        count += memmem(line.data, line.size, "ok", 2) != NULL;
    }
    return count;
}

static void assert_alike(struct suite a, struct suite b)
{
    assert(same(a.error ? a.error : "", b.error ? b.error : ""));
    assert(a.tests.count == b.tests.count && a.lost == b.lost && a.stopped == b.stopped);
    for (size_t i = 0; i < a.tests.count; i++) {
        const struct test *ours = a.tests.items[i], *theirs = b.tests.items[i];
        assert(*ours->name && same(ours->name, theirs->name) && ours->passed == theirs->passed);
        assert(text_equal(ours->message, theirs->message));
    }
}

/* Student code shares the suite's output, and must not be able to take a failure back. */
static void assert_failure_stands(struct text rest)
{
    struct text report = text_of("not ok 1 - first\n");
    text_add(&report, rest.data, rest.size);
    struct suite suite = tap_read(report, (struct list){0});
    assert(!suite.tests.count || !((struct test *)suite.tests.items[0])->passed);
}

void examine(struct text input)
{
    struct suite suite = tap_read(input, (struct list){0});
    assert(suite.tests.count + suite.lost <= MOST_TESTS);
    assert(passes(suite) <= lines_with_ok(input));
    assert(!suite.error || !suite.tests.count);
    assert_alike(suite, tap_read(as_on_windows(input), (struct list){0}));
    assert_failure_stands(input);
}
