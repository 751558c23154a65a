#include "checkers/cases/judge.h"
#include "checkers/cases/kattis.h"
#include "checkers/cases/record.h"
#include "run/exposure.h"

static const char help[] =
    "usage: grade-cases [OPTION]... DIR... -- COMMAND\n"
    "\n"
    "Runs COMMAND, student code, on each case in DIR, and prints a check line for each. A case\n"
    "is NAME.in and NAME.out, with NAME.args, .err, .status, .weight, .hint, .files/ and\n"
    ".writes/ if it needs them. A subfolder is one check, all or nothing. DIR may also be a\n"
    "Kattis problem.\n"
    "\n"
    "  --build COMMAND  a shell command that builds the program first\n"
    "  --points N       what the cases are worth together (default: GRADE_POINTS)\n"
    "  --timeout S      seconds of CPU for one case (default 10)\n"
    "  --confine        confine it, as a step does for someone else's work\n"
    "  --show-hidden    show the input and output of cases under hidden/ too\n"
    "  --record         COMMAND is the solution: write the answers that the cases lack\n"
    "  --overwrite      and replace those that differ, which are otherwise only shown\n"
    "  --any-prompt     in a dialogue, NAME.talk, the program may ask in any words\n"
    "  --validator COMMAND  judge with a Kattis output validator\n"
    "  --interactive    the program talks to that validator, and never sees NAME.in\n"
    "  --compare COMMAND  judge with COMMAND INPUT ANSWER OUTPUT: exit 0 is right, 1 "
    "wrong\n" COMPARISON_HELP
    "  --fraction       a case earns the fraction of its lines that match\n";

int main(int argc, char **argv)
{
    struct judge judge = {.student = student_new()};
    bool record = false, overwrite = false;
    const char *build_command = NULL, *worth = NULL, *timeout = NULL, *validator = NULL;
    struct list groups = {0}, folders = {0};
    struct arguments arguments = options_parse(
        argv, help,
        OPTIONS({"--build", .value = &build_command}, {"--points", .value = &worth},
                {"--timeout", .value = &timeout}, {"--confine", .flag = &judge.student->confined},
                {"--show-hidden", .flag = &judge.show_hidden}, {"--record", .flag = &record},
                {"--overwrite", .flag = &overwrite}, {"--any-prompt", .flag = &judge.any_prompt},
                {"--validator", .value = &validator}, {"--interactive", .flag = &judge.interactive},
                {"--compare", .value = &judge.comparer}, COMPARISON_OPTIONS(judge.how)));
    if (!arguments.operands.count || !arguments.command.count)
        usage_error("name the folder of cases, and the command after --");
    if (overwrite && !record)
        usage_error("--overwrite goes with --record");
    if (record && step_facts()->work)
        die("a step cannot use --record. Take it out, and run `make record`");
    bool for_lab = lab_is_recording(arguments.operands);
    if (record || for_lab)
        cases_allow_unanswered();
    if (validator && judge.comparer)
        usage_error("--validator does not go with --compare");
    if (judge.interactive && !validator)
        usage_error("--interactive needs --validator");
    comparison_validate(&judge.how);
    judge.how_is_given = comparison_is_given(&judge.how);
    judge.validator = validator ? NEW(struct validator, .command = validator) : NULL;
    judge.command = arguments.command;
    judge.seconds = timeout ? positive_number(timeout, "--timeout") : judge.student->limits.seconds;
    struct split split = {.whole = record ? 0 : points_to_share(worth)};
    FOR_EACH (char, folder, arguments.operands) {
        struct list problem = kattis_read(folder, validator || judge.comparer);
        list_extend(&groups, problem.count ? problem : cases_read(folder));
        list_extend(&folders, cases_answers(judge.student->work, path_absolute(folder),
                                            judge.interactive || problem.count));
    }
    FOR_EACH (struct group, group, groups)
        split_count(&split, group->weight);
    if (split.total_weight <= 0 && split.whole > 0)
        die("every case has the weight 0, so none could earn the points");

    const char *commands =
        format("%s %s", list_join(judge.command, " "), build_command ? build_command : "");
    judge.student->work_is_secret |= judge.student->secret && !command_is_open(commands);
    student_use_copy(judge.student, folders);
    const char *failure = build_command ? trial_build(judge.student, build_command) : NULL;
    if (record)
        return !record_here(&judge, groups, failure, overwrite);
    if (failure) {
        check_print("The program builds", 0, (double)split.whole / POINT, failure);
        return 0;
    }
    (for_lab ? record_for_lab : judge_groups)(&judge, groups, &split);
    return 0;
}
