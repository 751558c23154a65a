/* TAP 13 and 14. Only unindented lines count: YAML blocks and subtests belong to their parent. */
#include "checkers/suite/suite.h"

struct reader {
    struct suite suite;
    struct list by_number; /* from test 1 to the highest; NULL for one not reported */
    struct test *failing;  /* the test that diagnostics now belong to */
    struct text subtests;  /* what came since the last test, in case the next one fails */
    long last, planned;    /* -1 without a plan */
    long line;
};

/* bats leaves a "#" in a name unescaped, so only "# SKIP" and "# TODO" start a directive. */
static char *find_directive(char *text)
{
    for (char *at = text; (at = strchr(at, '#')); at++) {
        const char *word = at + 1 + strspn(at + 1, " \t");
        if ((at == text || isspace((unsigned char)at[-1])) &&
            (strncasecmp(word, "skip", 4) == 0 || strncasecmp(word, "todo", 4) == 0))
            return at;
    }
    return NULL;
}

static void refuse(struct reader *reader, const char *why)
{
    reader->suite.error = format("line %ld: %s", reader->line, why);
}

static struct test *numbered_test(struct reader *reader, long number, const char *name)
{
    while ((long)reader->by_number.count < number)
        list_add(&reader->by_number, NULL);
    void **test = &reader->by_number.items[number - 1];
    if (!*test)
        *test = NEW(struct test, *name ? name : format("test %ld", number), "", true);
    return *test;
}

static void take_test(struct reader *reader, char *rest, bool ok)
{
    char *after;
    long number = strtol(rest, &after, 10);
    if (after == rest || (*after && !isspace((unsigned char)*after))) {
        number = reader->last + 1;
        after = rest;
    }
    if (number < 1 || number > MOST_TESTS) {
        refuse(reader, format("a test's number must be from 1 to %d", MOST_TESTS));
        return;
    }
    char *directive = find_directive(after);
    const char *remark = directive ? trimmed(directive + 1) : "";
    if (directive)
        *directive = '\0';
    char *name = trimmed(replaced(replaced(after, "\\#", "#"), "\\\\", "\\"));
    name += starts_with(name, "- ") ? 2 : same(name, "-");
    struct test *test = numbered_test(reader, reader->last = number, name);
    test->passed &= ok && strncasecmp(remark, "skip", 4) != 0;
    text_printf(&test->message, "%s%s%s", remark, *remark ? "\n" : "",
                text_string(&reader->subtests));
    text_free(&reader->subtests);
    reader->failing = test->passed ? NULL : test;
}

static void take_plan(struct reader *reader, const char *count)
{
    if (reader->planned >= 0)
        refuse(reader, "a second plan");
    reader->planned = strtol(count, NULL, 10);
    if (reader->planned > MOST_TESTS)
        refuse(reader, format("a plan of more than %d tests", MOST_TESTS));
    reader->failing = NULL;
}

static void take_diagnostic(struct reader *reader, const char *line)
{
    const char *words = line + strspn(line, " \t");
    if (starts_with(words, "# Subtest"))
        reader->failing = NULL;
    else if (reader->failing && !same(words, "---") && !same(words, "..."))
        text_printf(&reader->failing->message, "%s\n",
                    *line == '#' ? line + 1 + (line[1] == ' ') : words);
    else if (words > line && starts_with(words, "not ok"))
        text_printf(&reader->subtests, "%s\n", words);
}

static bool starts_with_word(const char *line, const char *word)
{
    return starts_with(line, word) &&
           (!line[strlen(word)] || isspace((unsigned char)line[strlen(word)]));
}

static void conclude(struct reader *reader)
{
    long highest = (long)reader->by_number.count;
    if (!highest && reader->planned < 0 && !reader->suite.error)
        refuse(reader, "it ends without a TAP plan or test, and is not JUnit XML");
    long count = reader->planned >= 0 ? reader->planned : highest;
    if (highest > count && !reader->suite.error)
        refuse(reader, format("test %ld is beyond the plan of %ld", highest, count));
    if (reader->suite.error)
        return;
    for (long i = 0; i < highest; i++)
        if (reader->by_number.items[i])
            list_add(&reader->suite.tests, reader->by_number.items[i]);
    reader->suite.lost = (size_t)count - reader->suite.tests.count;
    /* A plan may come last, so without one the suite did not reach its end. */
    reader->suite.planned = reader->planned >= 0;
    reader->suite.stopped = !reader->suite.planned;
}

struct suite tap_read(struct text report)
{
    struct reader reader = {.planned = -1};
    struct text plain = text_plain(report);
    for (size_t i = 0; i < plain.size; i++)
        plain.data[i] = (char)(plain.data[i] ? plain.data[i] : ' ');
    for (char *rest = plain.data, *line; !reader.suite.error && (line = strsep(&rest, "\n"));) {
        reader.line += *line || rest || !reader.line;
        if (strncasecmp(line, "Bail out!", 9) == 0) {
            reader.planned = reader.planned < 0 && !reader.last ? 0 : reader.planned;
            break;
        }
        if (starts_with_word(line, "ok") || starts_with_word(line, "not ok"))
            take_test(&reader, strstr(line, "ok") + 2, *line == 'o');
        else if (starts_with(line, "1..") && isdigit((unsigned char)line[3]))
            take_plan(&reader, line + 3);
        else if (*line == '#' || isspace((unsigned char)*line))
            take_diagnostic(&reader, line);
    }
    conclude(&reader);
    free(reader.by_number.items);
    return reader.suite;
}
