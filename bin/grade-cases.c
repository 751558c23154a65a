#include "checkers/cases/judge.h"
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

/* Returns why it failed, or NULL. */
static const char *build(struct student *student, const char *command)
{
    char *printed;
    student->limits.seconds = long_run_seconds();
    struct ending ending = student_run_quietly(student, LIST("/bin/sh", "-c", command), &printed);
    struct student view = student_before_input(student);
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

int main(int argc, char **argv)
{
    struct judge judge = {.student = student_new()};
    const char *build_command = NULL, *worth = NULL, *timeout = NULL;
    struct list groups = {0}, folders = {0};
    struct arguments arguments =
        options_parse(argv, help,
                      (struct option[]){{"--build", .value = &build_command},
                                        {"--points", .value = &worth},
                                        {"--timeout", .value = &timeout},
                                        {"--confine", .flag = &judge.student->confined},
                                        {"--show-hidden", .flag = &judge.show_hidden},
                                        {"--compare", .value = &judge.comparer},
                                        COMPARISON_OPTIONS(judge.how),
                                        {0}});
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

    judge.student->sandbox.exclusive = !judge.comparer;
    student_use_copy(judge.student, folders);
    const char *failure = build_command ? build(judge.student, build_command) : NULL;
    if (failure) {
        check_print("The program builds", 0, (double)split.whole / POINT, failure);
        return 0;
    }
    FOR_EACH (struct group, group, groups)
        grade_group(&judge, group, split_next(&split, group->weight));
    return 0;
}
