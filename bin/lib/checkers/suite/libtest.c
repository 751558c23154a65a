/* What `cargo test` prints: for each program a count, a line for each test, and then what the
 * failed ones printed. */
#include "checkers/suite/suite.h"

struct reader {
    struct suite suite;
    size_t first;         /* the place of this program's first test in the suite */
    jv places;            /* of them all, by name */
    size_t awaited;       /* how many of them are still to come */
    struct test *running; /* under --nocapture, its verdict follows what it prints */
    struct test *quoted;  /* whose output is being shown */
};

static void take_verdict(struct reader *reader, const char *words)
{
    struct test *test = reader->running;
    bool ignored = same(words, "ignored") || starts_with(words, "ignored, ");
    if (!ignored && !ends_with(words, "ok") && !ends_with(words, "FAILED"))
        return;
    test->passed = !ignored && ends_with(words, "ok");
    if (ignored)
        text_put(&test->message, words);
    /* An "ok" may be the test's own word, with the verdict still to come. */
    if (!test->passed)
        reader->running = NULL;
}

static void take_test(struct reader *reader, const char *name, const char *dots)
{
    name = replaced(substring(name, (size_t)(dots - name)), " - should panic", "");
    json_set(&reader->places, name, jv_number((double)reader->suite.tests.count));
    list_add(&reader->suite.tests, reader->running = NEW(struct test, name, ""));
    reader->awaited--;
    reader->suite.lost--;
    take_verdict(reader, dots + strlen(" ... "));
}

static struct test *test_in_heading(const struct reader *reader, const char *line)
{
    const char *name = replaced(line + strlen("---- "), " stdout ----", "");
    jv place = json_get(reader->places, name);
    return json_is(place, JV_KIND_NUMBER)
               ? reader->suite.tests.items[(size_t)jv_number_value(place)]
               : NULL;
}

static size_t count_in(const char *line)
{
    char *end = "";
    unsigned long count = starts_with(line, "running ") ? strtoul(line + 8, &end, 10) : 0;
    return same(end, " tests") || same(end, " test") ? (size_t)fmin((double)count, MOST_TESTS + 1)
                                                     : 0;
}

static void end_program(struct reader *reader)
{
    suite_sort_from(&reader->suite, reader->first);
    reader->first = reader->suite.tests.count;
    reader->running = NULL;
    jv_free(reader->places);
    reader->places = jv_object();
}

static void take_line(struct reader *reader, const char *line)
{
    const char *dots = starts_with(line, "test ") ? strstr(line + 5, " ... ") : NULL;
    if (starts_with(line, "test result: ") || same(line, "failures:") || same(line, "successes:")) {
        reader->running = reader->quoted = NULL;
    } else if (starts_with(line, "---- ") && ends_with(line, " stdout ----")) {
        reader->quoted = test_in_heading(reader, line);
    } else if (reader->quoted) {
        text_printf(&reader->quoted->message, "%s\n", line);
    } else if (count_in(line)) {
        end_program(reader);
        reader->suite.lost += reader->awaited = count_in(line);
    } else if (dots && reader->awaited) {
        take_test(reader, line + 5, dots);
    } else if (reader->running) {
        take_verdict(reader, line);
    }
}

struct suite libtest_read(struct text report)
{
    struct reader reader = {.places = jv_object()};
    struct text plain = report_without_nuls(report);
    for (char *rest = plain.data, *line; (line = strsep(&rest, "\n"));)
        take_line(&reader, line);
    end_program(&reader);
    text_free(&plain);
    return reader.suite;
}
