#include "checkers/suite/suite.h"
#include "base/pattern.h"

enum format { TAP, XUNIT, LIBTEST, GOTEST, GRADESCOPE, UNKNOWN };

static const char *const signs[] = {
    [TAP] = "(?m)^(TAP version \\d|1\\.\\.\\d+ *(#|$)|(not )?ok \\d)",
    [XUNIT] = "<testsuites?(?![\\w-])",
    [LIBTEST] = "(?m)^running \\d+ tests?\\n+test ",
    [GOTEST] = "(?m)=== RUN   (Test|Example|Fuzz)|^ok  \\t",
    [GRADESCOPE] =
        ("(?m)^[ \\t]*\\{\\s*\"(tests|score|leaderboard|execution_time|extra_data|output|"
         "(stdout_)?visibility|(test_)?(output|name)_format)\"\\s*:"),
};

/* A message may quote another format, and student code may print before the report starts. So the
 * earliest sign of a format decides. */
static enum format format_of(struct text plain, size_t *earliest)
{
    static pcre2_code *patterns[UNKNOWN];
    enum format found = UNKNOWN;
    *earliest = plain.size;
    for (enum format each = TAP; each < UNKNOWN; each++) {
        size_t start = 0, end;
        if (!patterns[each])
            patterns[each] = pattern_compile(text_of(signs[each]), 0, signs[each]);
        if (pattern_find(patterns[each], plain, &start, &end) && start < *earliest) {
            found = each;
            *earliest = start;
        }
    }
    return found;
}

bool is_report(struct text text)
{
    size_t start;
    struct text plain = text_plain(text);
    bool known = format_of(plain, &start) != UNKNOWN;
    text_free(&plain);
    return known;
}

struct text report_without_nuls(struct text report)
{
    struct text plain = text_plain(report);
    for (size_t i = 0; i < plain.size; i++)
        plain.data[i] = (char)(plain.data[i] ? plain.data[i] : ' ');
    return plain;
}

static struct suite read_any(struct text plain, struct list names)
{
    size_t start;
    switch (format_of(plain, &start)) {
    case XUNIT:
        return xunit_read(plain);
    case LIBTEST:
        return libtest_read(plain);
    case GOTEST:
        return gotest_read(plain);
    case GRADESCOPE:
        return gradescope_read((struct text){plain.data + start, plain.size - start});
    default: /* TAP needs neither a plan nor numbers */
        return tap_read(plain, names);
    }
}

struct suite suite_read(struct text report, struct list names)
{
    struct text plain = text_plain(report);
    struct suite suite = read_any(plain, names);
    text_free(&plain);
    if (suite.tests.count + suite.lost > MOST_TESTS)
        suite.error = format("line 1: more than %d tests", MOST_TESTS);
    return suite.error ? (struct suite){.error = suite.error, .may_hide = suite.may_hide} : suite;
}

bool has_points(const struct suite *suite)
{
    return suite->tests.count && ((struct test *)suite->tests.items[0])->marks;
}

void suite_add(struct suite *suite, struct suite more)
{
    bool first = !suite->tests.count && !suite->lost;
    if (suite->tests.count && more.tests.count && has_points(suite) != has_points(&more))
        die("Gradescope's results.json cannot be read together with a report without points");
    suite->planned = more.planned && (first || suite->planned);
    suite->stopped |= more.stopped || more.error;
    suite->error = suite->error ? suite->error : more.error;
    suite->may_hide |= more.may_hide;
    suite->lost += more.lost;
    suite->score += more.score;
    list_extend(&suite->tests, more.tests);
    list_extend(&suite->leaderboard, more.leaderboard);
}

static int by_name(const void *first, const void *second)
{
    const struct test *a = list_item(first), *b = list_item(second);
    return strcmp(a->name, b->name);
}

void suite_sort_from(struct suite *suite, size_t first)
{
    if (first < suite->tests.count)
        qsort(suite->tests.items + first, suite->tests.count - first, sizeof(void *), by_name);
}
