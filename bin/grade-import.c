#include "checkers/suite/suite.h"
#include "run/student.h"
#include "score/check.h"

enum { NAME_SIZE = 300, REPORT_MIB = 64 };

static const char help[] =
    "usage: grade-import [--expect N | --weights FILE] [OPTION]... [REPORT] [-- COMMAND]\n"
    "\n"
    "Turns a TAP or JUnit XML report, from REPORT or standard input, into check lines. A test\n"
    "that was skipped or never reported earns nothing.\n"
    "\n"
    "With COMMAND, first runs that suite on student code. REPORT is then the file that it\n"
    "writes in work/; without one, its standard output is the report.\n"
    "\n"
    "  --expect N       there are N tests, of equal weight\n"
    "  --weights FILE   lines of \"WEIGHT NAME\" or \"WEIGHT PATTERN (N tests)\"\n"
    "  --points N       what the tests are worth together (default: GRADE_POINTS)\n"
    "  --timeout S      seconds of CPU for COMMAND (default: half the step's, or 60)\n"
    "  --confine        confine it, as a step does for someone else's work\n";

static struct suite read_report(struct text report)
{
    const char *start = report.data + (starts_with(report.data, "\xEF\xBB\xBF") ? 3 : 0);
    return start[strspn(start, " \t\r\n")] == '<' ? xunit_read(report) : tap_read(report);
}

static bool all_passed(const struct suite *suite)
{
    FOR_EACH (struct test, test, suite->tests)
        if (!test->passed)
            return false;
    return true;
}

/* Student code may have removed the report, made it unreadable or made it huge. */
static struct suite read_students_report(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || access(path, R_OK) != 0)
        return (struct suite){.error = "it was not written"};
    if (about.st_size > REPORT_MIB * MIB)
        return (struct suite){.error = format("it is larger than %d MiB", REPORT_MIB)};
    return read_report(file_read(path));
}

static const char *unreadable(const struct suite *suite)
{
    return suite->error ? format("the report cannot be read: %s\n", suite->error) : "";
}

/* A broken report costs points and is not a fault. Sets WHY to the note for unreported tests. */
static struct suite run_suite(struct student *student, struct list command, const char *report,
                              const char **why)
{
    struct text output = text_of("");
    struct excerpt printed = {0};
    struct sink shown = {.take = excerpt_add, .context = &printed, .unlimited = true};
    const char *path = same(report, "-")          ? NULL
                       : is_in_steps_work(report) ? report
                                                  : path_join(student->work, report);
    if (path && !is_folder(path))
        file_remove(path); /* a student could have handed one in */
    struct ending ending = student_run(
        student,
        (struct run){.argv = command,
                     .input = -1,
                     .out = path ? shown : (struct sink){.take = sink_to_text, .context = &output},
                     .err = shown,
                     .merged = path != NULL});
    struct suite suite = path ? read_students_report(path) : read_report(output);
    if (suite.error)
        excerpt_add(&printed, output.data, output.size);
    suite.stopped |= ending.status != 0 && !suite.planned && all_passed(&suite);
    *why = student_explain(student,
                           format("not reported: the suite %s",
                                  ending.status ? student_ending(student, ending) : "ended early"),
                           trimmed(format("%s%s", unreadable(&suite), excerpt_finish(&printed))));
    return suite;
}

/* In a step, student code can spoil a piped report as it can one in work/, so that is no fault. */
static struct suite load_suite(const char *report, bool declared)
{
    if (is_in_steps_work(report))
        return read_students_report(report);
    struct text text = file_read(report);
    struct suite suite = read_report(text);
    if (suite.error && !(same(report, "-") && step_facts()->work) && !(declared && !text.size))
        die("%s, %s", file_label(report), suite.error);
    return suite;
}

static void print_checks(const struct student *student, struct list all, points whole,
                         const char *why_lost, bool weighed_by_name)
{
    struct split split = {.whole = whole};
    int number = 0;
    FOR_EACH (struct weighed, each, all)
        split_count(&split, each->weight);
    FOR_EACH (struct weighed, each, all) {
        const struct test *test = each->test;
        const char *note = why_lost, *name = excerpt_of(each->name, strlen(each->name), NAME_SIZE);
        const char *message = test && !test->passed ? trimmed(text_string(&test->message)) : "";
        if (test)
            note = student_explain(student, "", excerpt_of(message, strlen(message), NOTE_SIZE));
        else
            why_lost = "not reported";
        /* A parameterized test's name holds its input, and student code can rewrite any name. */
        if (student->secret && (test || weighed_by_name))
            name = format("Hidden test %d", ++number);
        check_print(name, test && test->passed, split_next(&split, each->weight), note);
    }
}

int main(int argc, char **argv)
{
    const char *expect = NULL, *weights = NULL, *worth = NULL, *timeout = NULL, *why_lost = NULL;
    struct student *student = student_new();
    struct arguments arguments =
        options_parse(argv, help,
                      OPTIONS({"--expect", .value = &expect}, {"--weights", .value = &weights},
                              {"--points", .value = &worth}, {"--timeout", .value = &timeout},
                              {"--confine", .flag = &student->confined}));
    if (arguments.operands.count > 1 || (expect && weights))
        usage_error("name one report, and at most one of --expect and --weights");
    const char *report = arguments.operands.count ? arguments.operands.items[0] : "-";
    double count = expect ? positive_number(expect, "--expect") : 0;
    if (count != (int)count || count > MOST_TESTS)
        die("--expect must be a whole number from 1 to %d", MOST_TESTS);
    struct list rules = weights ? weights_read(weights) : (struct list){0};
    points whole = points_to_share(worth);
    student->limits.seconds = timeout ? positive_number(timeout, "--timeout") : long_run_seconds();

    struct suite suite = arguments.command.count
                             ? run_suite(student, arguments.command, report, &why_lost)
                             : load_suite(report, expect || weights);
    if (!why_lost)
        why_lost = student_explain(student, "not reported", trimmed(unreadable(&suite)));
    if (suite.error)
        suite = (struct suite){0};
    print_checks(student, weights_apply(rules, (size_t)count, &suite), whole, why_lost,
                 weights != NULL);
    return 0;
}
