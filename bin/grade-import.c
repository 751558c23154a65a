#include "checkers/suite/checks.h"
#include "run/shown.h"

enum { REPORT_MIB = 64 };

static const char help[] =
    "usage: grade-import [--expect N | --weights FILE] [OPTION]... [REPORT]... [-- COMMAND]\n"
    "\n"
    "Turns reports into check lines: TAP, JUnit XML, the output of cargo test or go test -v, or\n"
    "Gradescope's results.json. A REPORT is a file or a folder of them; the default is standard\n"
    "input. A test that was skipped or never reported earns nothing.\n"
    "\n"
    "With COMMAND, first runs that suite on student code. REPORT is then what it writes in\n"
    "work/; without one, its standard output is the report.\n"
    "\n"
    "  --expect N       there are N tests, of equal weight\n"
    "  --weights FILE   lines of \"WEIGHT NAME\" or \"WEIGHT PATTERN (N tests)\"\n"
    "  --trust-report   accept a report that someone else's code could have written\n"
    "  --points N       what the tests are worth together (default: GRADE_POINTS)\n"
    "  --timeout S      seconds of CPU for COMMAND (default: half the step's, or 60)\n"
    "  --confine        confine it, as a step does for someone else's work\n";

struct import {
    struct list reports;
    struct list names; /* of the tests that are known to exist */
    bool declared;     /* the tests were counted or listed beforehand */
    bool ran;          /* the reports are COMMAND's */
};

/* Student code may have removed the report, made it unreadable or made it huge. */
static const char *obstacle(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || access(path, R_OK) != 0)
        return "it was not written";
    return about.st_size > REPORT_MIB * MIB ? format("it is larger than %d MiB", REPORT_MIB) : NULL;
}

/* Tools put logs and summaries beside their reports. One that crashes leaves an empty file. */
static bool belongs_to_suite(const char *path)
{
    if (!ends_with(path, ".xml") && !ends_with(path, ".json"))
        return ends_with(path, ".tap");
    if (obstacle(path))
        return is_file(path);
    struct text text = file_read(path);
    bool belongs = !text.size || is_report(text);
    text_free(&text);
    return belongs;
}

/* REPORT itself, unless it is a folder that holds reports. */
static struct list files_of(const char *report)
{
    struct list files = {0};
    FOR_EACH (char, name, same(report, "-") ? files : folder_names(report))
        if (belongs_to_suite(path_join(report, name)))
            list_add(&files, path_join(report, name));
    return files.count ? files : LIST(report);
}

/* In a step, student code can spoil a piped report as it can one in work/, so that is no fault. */
static struct suite read_file(const struct import *import, const char *path)
{
    bool is_students = import->ran || is_in_steps_work(path);
    if (is_students && obstacle(path))
        return (struct suite){.error = obstacle(path)};
    if (!same(path, "-") && is_folder(path))
        die("%s holds no report that ends in .xml, .tap or .json", path);
    struct text text = file_read(path);
    struct suite suite = suite_read(text, import->names);
    if (suite.error && !is_students && !(same(path, "-") && step_facts()->work) &&
        !(import->declared && !text.size))
        die("%s, %s", file_label(path), suite.error);
    text_free(&text);
    return suite;
}

/* A broken file costs its own tests, and not those of the others. */
static struct suite read_reports(const struct import *import)
{
    struct suite suite = {0};
    struct list files = {0};
    FOR_EACH (char, report, import->reports)
        list_extend(&files, files_of(report));
    struct list seen = {0};
    FOR_EACH (char, path, files) {
        if (list_has(seen, path_absolute(path)))
            continue;
        list_add(&seen, path_absolute(path));
        suite_add(&suite, read_file(import, path));
        if (suite.tests.count + suite.lost > MOST_TESTS)
            return (struct suite){.error = format("it has more than %d tests", MOST_TESTS)};
    }
    return suite;
}

static bool all_passed(const struct suite *suite)
{
    FOR_EACH (struct test, test, suite->tests)
        if (!test->passed)
            return false;
    return true;
}

static const char *unreadable(const struct suite *suite)
{
    return suite->error ? format("the report cannot be read: %s\n", suite->error) : "";
}

/* What a Gradescope suite prints may tell of its hidden tests, even if its report is broken. */
static bool may_hide_tests(const struct import *import, const struct suite *suite,
                           struct text output)
{
    FOR_EACH (char, report, import->reports)
        if (ends_with(report, ".json"))
            return true;
    return suite->may_hide || memmem(output.data, output.size, "\"visibility\"", 12);
}

/* Only a step has a log that is sure to be kept from students. Returns what to tell them. */
static const char *logged(struct student student, const char *printed)
{
    student.secret = true;
    return *printed && step_facts()->work
               ? student_explain(&student, "What it printed is in the step's checker.log.", printed)
               : "";
}

static void prepare_run(const struct student *student, struct list command, struct import *import)
{
    struct list paths = {0};
    FOR_EACH (char, report, import->reports) {
        if (same(report, "-"))
            usage_error("COMMAND's report is either its standard output or in files");
        const char *path = is_in_steps_work(report) ? report : path_join(student->work, report);
        list_add(&paths, path);
        FOR_EACH (char, file, files_of(path))
            if (!is_folder(file))
                file_remove(file); /* a student could have handed one in */
    }
    import->reports = paths;
    import->ran = true;
    FOR_EACH (char, word, list_split(list_join(command, " "), " ;&|"))
        list_extend(&import->names, bats_names(path_join(student->work, word)));
}

/* A broken report costs points and is not a fault. Sets WHY to the note for unreported tests. */
static struct suite run_suite(struct student *student, struct list command, struct import import,
                              const char **why)
{
    struct text output = text_of("");
    struct excerpt printed = {0};
    struct sink shown = {.take = excerpt_add, .context = &printed, .unlimited = true};
    if (import.reports.count == 1 && same(import.reports.items[0], "-"))
        import.reports = (struct list){0};
    bool in_files = import.reports.count > 0;
    prepare_run(student, command, &import);
    struct ending ending = student_run(
        student,
        (struct run){.argv = command,
                     .input = -1,
                     .out =
                         in_files ? shown : (struct sink){.take = sink_to_text, .context = &output},
                     .err = shown,
                     .merged = in_files});
    struct suite suite = in_files ? read_reports(&import) : suite_read(output, import.names);
    if (suite.error)
        excerpt_add(&printed, output.data, output.size);
    const char *words = excerpt_finish(&printed);
    if (may_hide_tests(&import, &suite, output) && !student->secret)
        words = suite.error || !all_passed(&suite) ? logged(*student, words) : "";
    suite.stopped |= ending.status != 0 && !suite.planned && all_passed(&suite);
    const char *how = ending.status ? student_ending(student, ending)
                      : suite.error ? "left no report that can be read"
                                    : "ended early";
    *why = student_explain(student, format("not reported: the suite %s", how),
                           trimmed(format("%s%s", unreadable(&suite), words)));
    return suite;
}

static bool students_could_write(struct arguments arguments)
{
    FOR_EACH (char, report, arguments.operands)
        if (is_in_steps_work(report))
            return true;
    return arguments.command.count > 0;
}

int main(int argc, char **argv)
{
    const char *expect = NULL, *weights = NULL, *worth = NULL, *timeout = NULL;
    bool trust = false;
    struct student *student = student_new();
    struct arguments arguments = options_parse(
        argv, help,
        OPTIONS({"--expect", .value = &expect}, {"--weights", .value = &weights},
                {"--trust-report", .flag = &trust}, {"--points", .value = &worth},
                {"--timeout", .value = &timeout}, {"--confine", .flag = &student->confined}));
    if (expect && weights)
        usage_error("give at most one of --expect and --weights");
    double count = expect ? positive_number(expect, "--expect") : 0;
    if (count > MOST_TESTS || count != (int)count)
        die("--expect must be a whole number from 1 to %d", MOST_TESTS);
    if (student->confined && !trust && students_could_write(arguments))
        die("student code could write this report itself, and so choose its score. Test it from "
            "outside, with grade-pytest, grade-junit, grade-cases or student(); or accept that "
            "with --trust-report");
    struct grading grading = {.student = student,
                              .rules = weights ? weights_read(weights) : (struct list){0},
                              .expected = (size_t)count,
                              .trusted = trust || students_could_write(arguments)};
    grading.whole = points_to_share(worth);
    student->limits.seconds = timeout ? positive_number(timeout, "--timeout") : long_run_seconds();

    struct import import = {.reports = arguments.operands.count ? arguments.operands : LIST("-"),
                            .names = weights_names(grading.rules),
                            .declared = expect || weights};
    struct suite suite = arguments.command.count
                             ? run_suite(student, arguments.command, import, &grading.why_lost)
                             : read_reports(&import);
    /* A file of ten tests that does not load is reported as one failure, or not at all. */
    if (student->confined && trust && !import.declared && suite.tests.count && !has_points(&suite))
        die("student code can keep tests out of this report, so say how many there should be, with "
            "--expect or --weights. This one has %zu",
            (size_t)suite.tests.count);
    if (!grading.why_lost)
        grading.why_lost = student_explain(student, "not reported", trimmed(unreadable(&suite)));
    checks_print(&grading, &suite);
    return 0;
}
