#include "checkers/cases/judge.h"
#include "checkers/cases/dialogue.h"
#include "checkers/cases/explain.h"
#include "checkers/cases/written.h"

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

/* Chooses the way of running. */
static void run_case(struct judge *judge, const struct test_case *test, struct outcome *outcome)
{
    if (test->turns.count && judge->comparer)
        die("--compare cannot judge the dialogue %s. Give it a grade-cases of its own",
            test->answer);
    if (test->turns.count)
        dialogue_follow(judge, test, outcome);
    else
        trial_feed(judge, test, outcome);
}

struct verdict judge_output(const struct judge *judge, const struct test_case *test,
                            const struct outcome *outcome)
{
    if (outcome->judged)
        return outcome->verdict;
    if (judge->comparer)
        return ask_comparer(judge, test, outcome);
    return compare(&judge->how, (struct source){test->answer},
                   (struct source){.content = outcome->output});
}

/* The first difference is told, and the worst part sets the fraction. */
static void add_part(struct verdict *whole, struct verdict part)
{
    whole->difference = whole->difference ? whole->difference : part.difference;
    whole->fraction = fmin(whole->fraction, part.fraction);
}

static struct verdict judge_all_parts(const struct judge *judge, const struct test_case *test,
                                      const struct outcome *outcome)
{
    struct verdict verdict = judge_output(judge, test, outcome);
    if (test->errors) {
        struct verdict part = compare(&judge->how, (struct source){test->errors},
                                      (struct source){.content = outcome->all_errors});
        if (part.difference)
            part.difference = format("on standard error, %s", part.difference);
        add_part(&verdict, part);
    }
    FOR_EACH (char, name, test->writes ? folder_files(test->writes) : (struct list){0})
        add_part(&verdict, written_compare(&judge->how, test->writes, judge->student->work, name));
    return verdict;
}

/* The fraction that TEST earns; sets NOTE to what the student may be told if that is not 1. */
static double judge_case(struct judge *judge, const struct test_case *test, const char **note)
{
    struct outcome outcome = {0};
    struct verdict verdict = {0};
    run_case(judge, test, &outcome);
    bool ran = outcome.ending.kind == EXITED && outcome.ending.status == test->status;
    if (ran || outcome.verdict.difference)
        verdict = judge_all_parts(judge, test, &outcome);
    if (!ran || verdict.difference)
        *note = explain_case(judge, test, &outcome, verdict.difference);
    outcome_free(&outcome);
    return verdict.difference && !judge->how.fraction ? 0 : verdict.fraction;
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

void judge_groups(struct judge *judge, struct list groups, struct split *split)
{
    FOR_EACH (struct group, group, groups)
        judge->cases_left = judge->cases += group->cases.count;
    FOR_EACH (struct group, group, open_ones_first(groups))
        grade_group(judge, group, split_next(split, group->weight));
}
