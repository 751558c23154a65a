/* What `go test -v` prints: a line when a test starts or resumes, what it logs, and then its
 * verdict above those of its subtests. Any of these lines may follow what a test printed without a
 * newline. */
#include "checkers/suite/suite.h"

enum { LONGEST_PARENT = 300 }; /* bounds the search on a name of nothing but slashes */

struct reader {
    struct suite suite;
    struct list started;  /* this package's tests */
    jv places;            /* in that list, by name */
    struct test *running; /* whose output is being shown */
    bool finished;        /* the package's program reached its own verdict */
};

static struct test *test_named(const struct reader *reader, const char *name)
{
    jv place = json_get(reader->places, name);
    return json_is(place, JV_KIND_NUMBER) ? reader->started.items[(size_t)jv_number_value(place)]
                                          : NULL;
}

/* A subtest's own name may hold a slash, so its parent is the longest start that names a test. */
static const struct test *parent_of(const struct reader *reader, const struct test *test)
{
    const struct test *parent = NULL;
    char *name = substring(test->name, strnlen(test->name, LONGEST_PARENT));
    for (char *slash; !parent && (slash = strrchr(name, '/'));) {
        *slash = '\0';
        parent = test_named(reader, name);
    }
    return parent;
}

/* A test with subtests counts only if it failed while they all passed. */
static void end_package(struct reader *reader, const char *package)
{
    jv covered = jv_object();
    size_t first = reader->suite.tests.count;
    FOR_EACH (struct test, test, reader->started) {
        const struct test *parent = parent_of(reader, test);
        if (parent && (parent->passed || !test->passed))
            json_set(&covered, parent->name, jv_true());
    }
    FOR_EACH (struct test, test, reader->started) {
        test->group = package;
        if (!json_has(covered, test->name))
            list_add(&reader->suite.tests, test);
    }
    suite_sort_from(&reader->suite, first);
    reader->suite.stopped |= !reader->finished;
    jv_free(covered);
    jv_free(reader->places);
    *reader = (struct reader){reader->suite, .places = jv_object()};
}

/* The word after MARK, if LINE has that. Go puts no spaces in a name. */
static char *word_after(const char *line, const char *mark)
{
    const char *start = strstr(line, mark);
    if (!start)
        return NULL;
    start += strlen(mark);
    return substring(start, strcspn(start, " \t"));
}

static void take_line(struct reader *reader, const char *line)
{
    const char *name;
    if ((name = word_after(line, "=== RUN   "))) {
        json_set(&reader->places, name, jv_number((double)reader->started.count));
        list_add(&reader->started, reader->running = NEW(struct test, name, ""));
    } else if ((name = word_after(line, "=== CONT  ")) || (name = word_after(line, "=== NAME  ")) ||
               (name = word_after(line, "--- FAIL: ")) || (name = word_after(line, "--- SKIP: "))) {
        reader->running = test_named(reader, name); /* a panic comes after its verdict */
        if (reader->running && strstr(line, "--- SKIP: "))
            text_put(&reader->running->message, "skipped\n");
    } else if ((name = word_after(line, "--- PASS: "))) {
        if (test_named(reader, name))
            test_named(reader, name)->passed = true;
    } else if (same(line, "PASS") || same(line, "FAIL")) {
        reader->finished = true;
        reader->running = NULL;
    } else if (starts_with(line, "ok  \t") || starts_with(line, "FAIL\t")) {
        end_package(reader, word_after(line, "\t"));
    } else if (reader->running && !strstr(line, "=== PAUSE ")) {
        text_printf(&reader->running->message, "%s\n", line);
    }
}

struct suite gotest_read(struct text report)
{
    struct reader reader = {.places = jv_object()};
    struct text plain = report_without_nuls(report);
    for (char *rest = plain.data, *line; (line = strsep(&rest, "\n"));)
        if (reader.started.count <= MOST_TESTS)
            take_line(&reader, line);
    text_free(&plain);
    if (reader.started.count)
        end_package(&reader, "");
    if (!reader.suite.tests.count)
        reader.suite.error = "it names no test. Give go test the option -v";
    return reader.suite;
}
