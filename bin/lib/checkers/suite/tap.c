/* TAP 13 and 14, as one stream or several in a row, among whatever student code printed. YAML
 * blocks and subtests belong to their parent. */
#include "base/pattern.h"
#include "checkers/suite/suite.h"

/* What one program printed: at most one plan, and tests that count from 1. */
struct stream {
    struct list by_number; /* from test 1 to the highest; NULL for one not reported */
    long last, reported;
    long planned; /* -1 without a plan */
    bool plan_came_last;
    bool last_is_doubtful; /* it was found in the middle of a line */
    const char *file;
};

struct reader {
    struct suite suite;
    struct stream stream;
    struct list names;     /* known names that hold a "#" */
    bool numbered;         /* the suite numbers its tests, so that a bare "ok" is not its own */
    const char *next_file; /* a stream was announced; "" if without a name */
    struct test *failing;  /* the test that diagnostics now belong to */
    struct test *braced;   /* the test whose subtests follow it, as Test2's do */
    struct text subtests;  /* those since the last test that did not pass */
    bool in_yaml;
    long line;
};

/* bats leaves a "#" in a name unescaped, so only "# SKIP" and "# TODO" start a directive. */
static char *find_directive(const struct reader *reader, char *text)
{
    char *at = text, *name = text + strspn(text, " -");
    FOR_EACH (char, known, reader->names)
        if (starts_with(name, known) && name + strlen(known) > at)
            at = name + strlen(known);
    for (; (at = strchr(at, '#')); at++) {
        const char *word = at + 1 + strspn(at + 1, " \t");
        if ((at == text || isspace((unsigned char)at[-1])) &&
            (strncasecmp(word, "skip", 4) == 0 || strncasecmp(word, "todo", 4) == 0))
            return at;
    }
    return NULL;
}

static bool is_skip(const char *directive)
{
    return directive && strncasecmp(directive + 1 + strspn(directive + 1, " \t"), "skip", 4) == 0;
}

static void refuse(struct reader *reader, const char *why)
{
    if (!reader->suite.error)
        reader->suite.error = format("line %ld: %s", reader->line, why);
}

static bool has_begun(const struct stream *stream)
{
    return stream->reported || stream->planned >= 0;
}

static void end_stream(struct reader *reader)
{
    struct stream *stream = &reader->stream;
    long highest = (long)stream->by_number.count;
    long count = stream->planned >= 0 ? stream->planned : highest;
    if (highest > count)
        refuse(reader, format("test %ld is beyond the plan of %ld", highest, count));
    else
        reader->suite.lost += (size_t)(count - stream->reported);
    for (long i = 0; i < highest; i++)
        if (stream->by_number.items[i])
            list_add(&reader->suite.tests, stream->by_number.items[i]);
    if (reader->suite.tests.count + reader->suite.lost > MOST_TESTS)
        refuse(reader, format("more than %d tests", MOST_TESTS));
    /* A plan may come last, so without one the suite did not reach its end. */
    reader->suite.stopped |= highest && stream->planned < 0;
    free(stream->by_number.items);
    *stream = (struct stream){.planned = -1, .file = reader->next_file ? reader->next_file : ""};
}

static bool starts_word(const char *text, const char *word)
{
    return starts_with(text, word) &&
           (!text[strlen(word)] || isspace((unsigned char)text[strlen(word)]));
}

/* What follows "ok" or "not ok"; NULL if TEXT starts with neither. */
static char *after_verdict(char *text)
{
    return starts_word(text, "ok") ? text + 2 : starts_word(text, "not ok") ? text + 6 : NULL;
}

/* -1 if it has none. Sets AFTER to the rest. */
static long number_in(char *text, char **after)
{
    long number = strtol(text, after, 10);
    if (*after != text && number >= 0 && starts_word(*after, ""))
        return number;
    *after = text;
    return -1;
}

static bool stream_is_over(const struct reader *reader)
{
    const struct stream *stream = &reader->stream;
    return reader->next_file || stream->plan_came_last ||
           (reader->numbered && stream->reported == stream->planned && !stream->last_is_doubtful);
}

static struct test *numbered_test(struct stream *stream, long number, const char *name)
{
    while ((long)stream->by_number.count < number)
        list_add(&stream->by_number, NULL);
    void **test = &stream->by_number.items[number - 1];
    stream->reported += !*test;
    if (!*test || (number == stream->last && stream->last_is_doubtful))
        *test = NEW(struct test, *name ? name : format("test %ld", number), stream->file, true);
    stream->last = number;
    return *test;
}

static void take_subtests(struct reader *reader, struct test *parent)
{
    parent->passed &= !reader->subtests.size;
    text_put(&parent->message, text_string(&reader->subtests));
    text_free(&reader->subtests);
}

static void take_test(struct reader *reader, char *rest, bool ok, bool doubtful)
{
    long number = number_in(rest, &rest);
    if (number < 0 && reader->numbered && !starts_with(rest, " - ") && !starts_with(rest, " # "))
        return;
    if (number == 0) /* cmocka's word for a group that it cannot set up or tear down */
        return;
    if ((number == 1 || number < 0) && stream_is_over(reader))
        end_stream(reader);
    reader->next_file = NULL;
    if (number < 0)
        number = reader->stream.last + 1;
    if (number > MOST_TESTS) {
        refuse(reader, format("a test's number must be from 1 to %d", MOST_TESTS));
        return;
    }
    bool braced = ends_with(rest, " {");
    char *directive = find_directive(reader, rest);
    const char *remark = directive ? trimmed(directive + 1) : "";
    ok &= !is_skip(directive);
    if (directive)
        *directive = '\0';
    char *name = trimmed(replaced(replaced(rest, "\\#", "#"), "\\\\", "\\"));
    name += starts_with(name, "- ") ? 2 : same(name, "-");
    struct test *test = numbered_test(&reader->stream, number, name);
    test->passed &= ok;
    text_printf(&test->message, "%s%s", remark, *remark ? "\n" : "");
    take_subtests(reader, test);
    reader->stream.last_is_doubtful = doubtful;
    reader->failing = test->passed ? NULL : test;
    reader->braced = braced ? test : NULL;
}

/* Student code that prints without a newline pushes the suite's line to the right. Only the test
 * that is due is looked for, and a later line for it overrules this one. */
static bool take_displaced_test(struct reader *reader, char *line)
{
    const struct stream *stream = &reader->stream;
    char *found = NULL, *rest;
    for (char *at = line; (at = strstr(at, "ok ")); at++) {
        long number = number_in(at + 2, &rest);
        bool due = number == stream->last + 1 && (stream->planned < 0 || number <= stream->planned);
        if (!starts_with(rest, " - ") ||
            !(due || (number == stream->last && stream->last_is_doubtful) ||
              (number == 1 && stream_is_over(reader))))
            continue;
        found = at;
        if (at - line >= 4 && starts_with(at - 4, "not ")) {
            take_test(reader, at + 2, false, true);
            return true;
        }
    }
    if (found)
        take_test(reader, found + 2, true, true);
    return found != NULL;
}

static bool is_plan(const char *text)
{
    size_t digits = starts_with(text, "1..") ? strspn(text + 3, DIGITS) : 0;
    const char *rest = digits ? text + 3 + digits : "-";
    rest += strspn(rest, " \t\r");
    return !*rest || *rest == '#' || starts_with(rest, "todo ");
}

static void take_plan(struct reader *reader, const char *line)
{
    if (reader->stream.planned >= 0 || reader->next_file)
        end_stream(reader);
    reader->next_file = NULL;
    reader->stream.planned = strtol(line + 3, NULL, 10);
    reader->stream.plan_came_last = reader->stream.reported > 0;
    if (reader->stream.planned > MOST_TESTS)
        refuse(reader, format("a plan of more than %d tests", MOST_TESTS));
    reader->failing = NULL;
}

/* prove -v heads each file's stream with "t/name.t .. ". */
static const char *file_announced(const char *line)
{
    size_t size = strcspn(line, " "), dots = line[size] ? strspn(line + size + 1, ".") : 0;
    return dots >= 2 && same(line + size + 1 + dots, " ") && memchr(line, '.', size)
               ? substring(line, size)
               : NULL;
}

/* A parent says "ok" over subtests that were skipped or expected to fail. */
static bool take_subtest(struct reader *reader, char *words)
{
    char *rest = after_verdict(words);
    if (!is_plan(words) && (!rest || (reader->numbered && number_in(rest, &rest) < 0)))
        return false;
    if (*words == 'n' || is_skip(find_directive(reader, rest ? rest : words)))
        text_printf(&reader->subtests, "%s\n", words);
    reader->failing = NULL;
    return true;
}

static void take_diagnostic(struct reader *reader, const char *words)
{
    if (starts_with(words, "# Subtest"))
        reader->failing = NULL;
    else if (reader->failing)
        text_printf(&reader->failing->message, "%s\n",
                    *words == '#' ? words + 1 + (words[1] == ' ') : words);
}

static void take_other(struct reader *reader, char *line)
{
    char *words = line + strspn(line, " \t");
    bool indented = words > line, quoted = reader->in_yaml || starts_word(words, "#");
    if (indented && (same(words, "---") || same(words, "..."))) {
        reader->in_yaml = *words == '-';
    } else if (same(line, "}") && reader->braced) {
        take_subtests(reader, reader->braced);
    } else {
        bool is_subtest = !quoted && words - line >= 2 && take_subtest(reader, words);
        bool is_test = is_subtest || (!quoted && take_displaced_test(reader, line));
        if (!is_test && (indented || *line == '#'))
            take_diagnostic(reader, words);
    }
}

static void take_line(struct reader *reader, char *line)
{
    char *rest = after_verdict(line), *unused;
    reader->in_yaml &= !*line || isspace((unsigned char)*line);
    if (rest && (number_in(rest, &unused) >= 0 || !take_displaced_test(reader, line)))
        take_test(reader, rest, *line == 'o', false);
    else if (is_plan(line))
        take_plan(reader, line);
    else if (starts_with(line, "TAP version ") && !reader->next_file)
        reader->next_file = "";
    else if (file_announced(line))
        reader->next_file = file_announced(line);
    else if (!rest)
        take_other(reader, line);
}

static bool numbers_its_tests(struct text report)
{
    static pcre2_code *sign;
    size_t start = 0, end;
    if (!sign)
        sign =
            pattern_compile(text_of("(?m)^((not )?ok \\d+(\\s|$)|(?!  |# ).*?ok 1 - )"), 0, "TAP");
    return pattern_find(sign, report, &start, &end);
}

struct suite tap_read(struct text report, struct list names)
{
    struct reader reader = {.stream = {.planned = -1, .file = ""}};
    struct text plain = text_plain(report);
    bool bailed_out = false;
    FOR_EACH (char, name, names)
        if (strchr(name, '#'))
            list_add(&reader.names, name);
    for (size_t i = 0; i < plain.size; i++)
        plain.data[i] = (char)(plain.data[i] ? plain.data[i] : ' ');
    reader.numbered = numbers_its_tests(plain);
    for (char *rest = plain.data, *line;
         !reader.suite.error && !bailed_out && (line = strsep(&rest, "\n"));) {
        reader.line += *line || rest || !reader.line;
        bailed_out = strncasecmp(line, "Bail out!", 9) == 0;
        if (!bailed_out)
            take_line(&reader, line);
    }
    if (!has_begun(&reader.stream) && !bailed_out && !reader.suite.error)
        reader.suite.error = plain.size ? "its format is unknown: it is not TAP, JUnit XML, cargo "
                                          "test's output or Gradescope's results.json"
                                        : "it is empty";
    end_stream(&reader);
    reader.suite.planned = !reader.suite.stopped;
    return reader.suite.error ? (struct suite){.error = reader.suite.error} : reader.suite;
}
