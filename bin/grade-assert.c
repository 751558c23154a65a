#include "run/advice.h"
#include "run/shown.h"
#include "score/check.h"

static const char help[] =
    "usage: grade-assert that POINTS NAME [--note TEXT] -- COMMAND\n"
    "       grade-assert attempt POINTS NAME [--note TEXT] [--timeout S] -- COMMAND\n"
    "       grade-assert fraction FRACTION POINTS NAME [--note TEXT]\n"
    "       grade-assert zero POINTS NAME NOTE\n"
    "       grade-assert note TEXT\n"
    "\n"
    "Prints one check line for a checker written in the shell.\n"
    "\n"
    "  that       full marks if COMMAND, the checker's own test, succeeds; exits 1 if not.\n"
    "             It has no limits, so it must not be student code\n"
    "  attempt    full marks if COMMAND, student code, succeeds; if not, 0 with its output\n"
    "  fraction   FRACTION (0.75 or 3/4, clamped to 0..1) of the points\n"
    "  zero       a check that could not be attempted\n"
    "  note       feedback worth no points\n"
    "\n"
    "  --note TEXT   shown when the check is short of full marks\n"
    "  --timeout S   seconds of CPU for an attempt (default 10)\n";

static double fraction_parse(const char *text)
{
    const char *slash = strchr(text, '/');
    double part, whole = 1;
    if (!number_parse(slash ? substring(text, (size_t)(slash - text)) : text, &part) ||
        (slash && !number_parse(slash + 1, &whole)))
        die("FRACTION must be a number such as 0.75 or 3/4, not \"%s\"", text);
    return whole > 0 ? part / whole : 0;
}

/* What the test prints must not be taken for check lines, so it goes to the log. Only grade-diff's
 * words, which are few and are meant for the student, become part of the note. */
static bool holds(struct list command, const char **note)
{
    const char *program = command.items[0];
    int ends[2] = {-1, 2};
    if (same(program, "grade-diff") && !list_has(command, "--help"))
        spawn_pipe(ends);
    int status = spawn_wait(command, (int[]){0, ends[1], 2});
    if (ends[0] >= 0) {
        char said[NOTE_SIZE];
        close(ends[1]);
        *note = student_explain(
            student_new(), *note,
            excerpt_of(said, file_read_some(ends[0], said, sizeof said, program), NOTE_SIZE));
    }
    if (status == 125 && same(path_base(program), "grade-run"))
        die("grade-run could not run the test");
    return status == 0;
}

static bool attempt(struct list command, const char *timeout, const char **note)
{
    struct student *student = student_new();
    char *printed;
    if (timeout)
        student->limits.seconds = positive_number(timeout, "--timeout");
    struct ending ending = student_run_quietly(student, command, &printed);
    advise_on_buffer(student, ending);
    if (ending.status != 0)
        *note = student_explain(
            student, format("%s%s%s", *note, **note ? "\n" : "", student_ending(student, ending)),
            printed);
    else if (*printed)
        student_note(student, printed);
    return ending.status == 0;
}

static void require_shape(struct arguments arguments, size_t operands, bool command)
{
    if (arguments.operands.count != operands + 1 || (arguments.command.count > 0) != command)
        usage_error(format("wrong arguments for `%s`", (char *)arguments.operands.items[0]));
}

int main(int argc, char **argv)
{
    const char *note = "", *timeout = NULL;
    struct arguments arguments = {.operands = list_of((const char *const *)argv + 1)};
    const char *verb = argc > 1 ? argv[1] : "";
    /* `note` and `zero` parse no options, since their text may come from student code. */
    bool all_text = (same(verb, "note") && argc == 3) || (same(verb, "zero") && argc == 5);
    struct arguments parsed =
        options_parse(all_text ? (char *[]){argv[0], NULL} : argv, help,
                      OPTIONS({"--note", .value = &note}, {"--timeout", .value = &timeout}));
    arguments = all_text ? arguments : parsed;
    if (timeout && !same(verb, "attempt"))
        usage_error("only `attempt` takes --timeout");
    char **word = (char **)arguments.operands.items;
    if (same(verb, "note")) {
        require_shape(arguments, 1, false);
        check_print_note(word[1]);
    } else if (same(verb, "zero")) {
        require_shape(arguments, 3, false);
        check_print(word[2], 0, points_number(word[1], "POINTS"), word[3]);
    } else if (same(verb, "fraction")) {
        require_shape(arguments, 3, false);
        check_print(word[3], fraction_parse(word[1]), points_number(word[2], "POINTS"), note);
    } else if (same(verb, "that") || same(verb, "attempt")) {
        require_shape(arguments, 2, true);
        double worth = points_number(word[1], "POINTS");
        bool own_test = same(verb, "that");
        bool passed =
            own_test ? holds(arguments.command, &note) : attempt(arguments.command, timeout, &note);
        check_print(word[2], passed, worth, note);
        return own_test && !passed;
    } else {
        usage_error("the first argument must be that, attempt, fraction, zero or note");
    }
    return 0;
}
