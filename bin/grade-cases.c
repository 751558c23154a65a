#include "base/sheet.h"
#include "checkers/cases/cases.h"
#include "checkers/compare/compare.h"
#include "run/advice.h"
#include "run/exposure.h"
#include "run/meter.h"
#include "run/student.h"
#include "score/check.h"

static const char help[] =
    "usage: grade-cases [OPTION]... DIR... -- COMMAND\n"
    "\n"
    "Runs COMMAND, student code, on each case in DIR, and prints a check line for each. A case\n"
    "is NAME.in and NAME.out, with NAME.args, .status, .weight, .hint and .files/ if it needs\n"
    "them. A subfolder is one check, all or nothing.\n"
    "\n"
    "  --build COMMAND  a shell command that builds the program first\n"
    "  --points N       what the cases are worth together (default: GRADE_POINTS)\n"
    "  --timeout S      seconds of CPU for one case (default 10)\n"
    "  --confine        confine it, as a step does for someone else's work\n"
    "  --show-hidden    show the input and output of cases under hidden/ too\n"
    "  --compare COMMAND  judge with COMMAND INPUT ANSWER OUTPUT: exit 0 is right, 1 "
    "wrong\n" COMPARISON_HELP
    "  --fraction       a case earns the fraction of its lines that match\n";

enum { SHOWN_INPUT = 400, SHOWN_ERRORS = 2000 };

/* A run that only waits is ended after 2 * (its limit + this) seconds of wall clock. */
#define SLEEPERS_GRACE 0.5

struct judge {
    struct student *student; /* in a private copy */
    struct list command;
    struct comparison how;
    const char *comparer; /* the instructor's own command, or NULL */
    bool show_hidden;
    double seconds; /* for one case */
    size_t cases, cases_left;
    double seconds_slept;
};

struct outcome {
    struct ending ending;
    struct text input, output;
    struct excerpt errors;
};

/* Endless loops in early cases must not use up the step, so time is reserved for each later one. */
static double seconds_for_next(struct judge *judge)
{
    double budget = step_facts()->seconds, kept = 0.4 * budget / (double)judge->cases;
    double used = reaped_seconds() + (double)clock() / CLOCKS_PER_SEC + judge->seconds_slept;
    double each = kept + (judge->seconds_slept > 0 ? fmin(kept, SLEEPERS_GRACE) : 0);
    double spare = 0.9 * budget - used - each * (double)--judge->cases_left;
    if (!budget || spare >= judge->seconds)
        return judge->seconds;
    /* A case gets a little less than was reserved for it, since ending a run takes time too. */
    return fmin(judge->seconds, fmax(1, floor(fmax(spare, 0.75 * kept) * 10)) / 10);
}

/* An input saved on Windows must read like a clean one. */
static struct text input_of(const struct judge *judge, const struct test_case *test)
{
    struct text raw = test->input ? file_read(test->input) : text_of("");
    if (!judge->how.exact)
        sheet_refuse_utf16(raw.data, raw.size, test->input);
    if (judge->how.exact || strlen(raw.data) != raw.size)
        return raw;
    struct text plain = text_plain(raw);
    text_free(&raw);
    return plain;
}

/* A build may have left a folder where the file goes, or a file where its folder does. */
static void place_data(struct entry *entry, const char *work)
{
    char *path = path_join(work, entry->name);
    while (!is_folder(path_folder(path)))
        path = path_folder(path);
    folder_remove(path);
    mode_t mask = umask(USUAL_MASK);
    entry_write(entry, work);
    umask(mask);
    text_free(&entry->content);
}

static void run_case(struct judge *judge, const struct test_case *test, struct outcome *outcome)
{
    struct list argv = {0},
                data = test->files ? entries_from_folder(test->files) : (struct list){0};
    struct stat answer;
    if (stat(test->answer, &answer) == 0 &&
        (double)answer.st_size > judge->student->limits.output_mib * MIB)
        die("%s is larger than the %g MiB that student code may print. Raise the step's `printed`",
            test->answer, judge->student->limits.output_mib);
    student_restore_copy(judge->student);
    FOR_EACH (struct entry, entry, data)
        place_data(entry, judge->student->work);
    list_extend(&argv, judge->command);
    list_extend(&argv, test->arguments);
    outcome->input = input_of(judge, test);
    judge->student->limits.seconds = seconds_for_next(judge);
    judge->student->input_is_open = !test->hidden;
    judge->student->work_is_secret |= test->hidden;
    outcome->ending = student_run(
        judge->student, (struct run){.argv = argv,
                                     .feed = &outcome->input,
                                     .out = {.take = sink_to_text, .context = &outcome->output},
                                     .err = {.take = excerpt_add, .context = &outcome->errors}});
    if (outcome->ending.kind == CUT_SHORT)
        judge->seconds_slept += judge->student->limits.seconds + SLEEPERS_GRACE;
}

static struct verdict ask_comparer(const struct judge *judge, const struct test_case *test,
                                   const struct outcome *outcome)
{
    const char *folder = student_closed_folder(judge->student), *said = path_join(folder, "said");
    const char *input = path_join(folder, "input"), *answer = path_join(folder, "answer");
    const char *output = path_join(folder, "output");
    file_replace(input, outcome->input, false);
    file_replace(answer, judge->how.exact ? file_read(test->answer) : file_read_typed(test->answer),
                 false);
    file_replace(output, outcome->output, false);
    int nothing = file_open("/dev/null"),
        words = open(said, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int status = spawn_wait(
        LIST("/bin/sh", "-c", format("%s \"$@\"", judge->comparer), "sh", input, answer, output),
        (int[]){nothing, words, 2});
    close(nothing);
    close(words);
    if (status > 1)
        die("--compare exited with status %d on the case %s. It must exit 0 for a right answer and "
            "1 for a wrong one",
            status, test->name);
    struct text text = file_read(said);
    const char *why = excerpt_of(text.data, text.size, SHOWN_ERRORS);
    if (status == 0)
        return (struct verdict){NULL, 1};
    return (struct verdict){*why ? why : "the output is not a right answer", 0};
}

static void add_labelled(struct text *note, const char *label, const char *text)
{
    if (*text)
        text_printf(note, "\n%-9s %s", label, replaced(text, "\n", "\n          "));
}

static const char *explain(const struct judge *judge, const struct test_case *test,
                           struct outcome *outcome, const char *difference)
{
    struct student view = *judge->student;
    struct text details = text_of(difference ? difference : "");
    view.secret = !judge->show_hidden && view.work_is_secret;
    struct stat answer;
    if (stat(test->answer, &answer) == 0 && outcome->output.size < (size_t)answer.st_size)
        advise_on_buffer(&view, outcome->ending);
    const char *headline = difference ? "" : student_ending(&view, outcome->ending);
    if (!difference && outcome->ending.kind == EXITED && test->status && !view.secret)
        headline = format("%s, but %d is expected", *headline ? headline : "exited with status 0",
                          test->status);
    if (!*headline && view.secret)
        headline = difference ? "the output is wrong" : "the exit status is wrong";
    add_labelled(&details, "command:",
                 test->arguments.count ? format("%s %s", list_join(judge->command, " "),
                                                list_join(test->arguments, " "))
                                       : "");
    add_labelled(&details,
                 "input:", excerpt_of(outcome->input.data, outcome->input.size, SHOWN_INPUT));
    if (!difference || judge->how.contains || judge->comparer)
        add_labelled(&details, "output:",
                     excerpt_of(text_string(&outcome->output), outcome->output.size, SHOWN_INPUT));
    add_labelled(&details, "errors:", excerpt_finish(&outcome->errors));
    struct text note =
        text_of(student_explain(&view, headline, details.data + (details.data[0] == '\n')));
    add_labelled(&note, "hint:", test->hint);
    return note.data;
}

/* The fraction that TEST earns; sets NOTE to what the student may be told if that is not 1. */
static double judge_case(struct judge *judge, const struct test_case *test, const char **note)
{
    struct outcome outcome = {.errors = {.limit = SHOWN_ERRORS}};
    struct verdict verdict = {0};
    run_case(judge, test, &outcome);
    bool ran = outcome.ending.kind == EXITED && outcome.ending.status == test->status;
    if (ran && judge->comparer)
        verdict = ask_comparer(judge, test, &outcome);
    else if (ran)
        verdict = compare(&judge->how, (struct source){test->answer},
                          (struct source){.content = outcome.output});
    if (!ran || verdict.difference)
        *note = explain(judge, test, &outcome, verdict.difference);
    text_free(&outcome.input);
    text_free(&outcome.output);
    text_free(&outcome.errors.head);
    text_free(&outcome.errors.tail);
    return verdict.difference && !judge->how.fraction ? 0 : verdict.fraction;
}

/* Returns why it failed, or NULL. */
static const char *build(struct student *student, const char *command)
{
    char *printed;
    student->limits.seconds = long_run_seconds();
    student->input_is_open = true;
    struct ending ending = student_run_quietly(student, LIST("/bin/sh", "-c", command), &printed);
    struct student view = student_before_input(student);
    if (ending.status == 127)
        student_require_first_program(student, "/bin/sh", command);
    if (ending.status != 0)
        return student_explain(&view, format("the build %s", student_ending(&view, ending)),
                               printed);
    student_note(&view, printed);
    student_keep_copy(student);
    return NULL;
}

/* The answers to keep from student code, since outside a step the cases may lie in its folder. */
static struct list answers_in(const char *work, const char *folder)
{
    struct list names = same(work, folder) ? folder_files(folder) : (struct list){0}, paths = {0};
    FOR_EACH (char, name, names)
        if (ends_with(name, ".out") || ends_with(name, ".ans"))
            list_add(&paths, path_join(folder, name));
    return path_within(work, folder) ? paths : LIST(folder);
}

static void grade_group(struct judge *judge, const struct group *group, double worth)
{
    const struct test_case *first = group->cases.items[0];
    const char *note = "";
    double fraction = 1;
    FOR_EACH (struct test_case, test, group->cases) {
        if (fraction < 1) {
            judge->cases_left--;
            continue;
        }
        fraction = judge_case(judge, test, &note);
        if (fraction < 1 && first->name != group->name) {
            fraction = 0;
            note = format("%s: %s%s%s", test->name, note, *group->hint ? "\nhint:     " : "",
                          group->hint);
        }
    }
    check_print(group->name, fraction, worth, note);
}

/* Student code has too many ways to carry a hidden case to a later one, whose output is shown. */
static struct list open_ones_first(struct list groups)
{
    struct list open = {0}, hidden = {0};
    FOR_EACH (struct group, group, groups) {
        bool is_hidden = false;
        FOR_EACH (struct test_case, test, group->cases)
            is_hidden |= test->hidden;
        list_add(is_hidden ? &hidden : &open, group);
    }
    list_extend(&open, hidden);
    return open;
}

int main(int argc, char **argv)
{
    struct judge judge = {.student = student_new()};
    const char *build_command = NULL, *worth = NULL, *timeout = NULL;
    struct list groups = {0}, folders = {0};
    struct arguments arguments = options_parse(
        argv, help,
        OPTIONS({"--build", .value = &build_command}, {"--points", .value = &worth},
                {"--timeout", .value = &timeout}, {"--confine", .flag = &judge.student->confined},
                {"--show-hidden", .flag = &judge.show_hidden},
                {"--compare", .value = &judge.comparer}, COMPARISON_OPTIONS(judge.how)));
    if (!arguments.operands.count || !arguments.command.count)
        usage_error("name the folder of cases, and the command after --");
    comparison_validate(&judge.how);
    judge.command = arguments.command;
    judge.seconds = timeout ? positive_number(timeout, "--timeout") : judge.student->limits.seconds;
    struct split split = {.whole = points_to_share(worth)};
    FOR_EACH (char, folder, arguments.operands) {
        list_extend(&groups, cases_read(folder));
        list_extend(&folders, answers_in(judge.student->work, path_absolute(folder)));
    }
    FOR_EACH (struct group, group, groups) {
        split_count(&split, group->weight);
        judge.cases_left = judge.cases += group->cases.count;
    }
    if (split.total_weight <= 0 && split.whole > 0)
        die("every case has the weight 0, so none could earn the points");

    const char *commands =
        format("%s %s", list_join(judge.command, " "), build_command ? build_command : "");
    judge.student->work_is_secret |= judge.student->secret && !command_is_open(commands);
    student_use_copy(judge.student, folders);
    const char *failure = build_command ? build(judge.student, build_command) : NULL;
    if (failure) {
        check_print("The program builds", 0, (double)split.whole / POINT, failure);
        return 0;
    }
    FOR_EACH (struct group, group, open_ones_first(groups))
        grade_group(&judge, group, split_next(&split, group->weight));
    return 0;
}
