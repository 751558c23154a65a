#include "checkers/cases/judge.h"
#include "checkers/cases/dialogue.h"
#include "checkers/cases/explain.h"
#include "checkers/cases/interaction.h"
#include "checkers/cases/validator.h"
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
    if (test->turns.count && (judge->comparer || validator_of(judge, test)))
        die("%s cannot judge the dialogue %s. Give it a grade-cases of its own",
            judge->comparer ? "--compare" : "a validator", test->answer);
    if (test->interactive && !validator_of(judge, test))
        die("the case %s is interactive, so --compare cannot judge it", test->name);
    if (test->turns.count)
        dialogue_follow(judge, test, outcome);
    else if (test->interactive)
        interaction_run(judge, test, outcome);
    else
        trial_feed(judge, test, outcome);
    if (!outcome->judged && validator_of(judge, test) && trial_ended_well(test, outcome))
        validator_judge(judge, test, outcome);
}

struct verdict judge_output(const struct judge *judge, const struct test_case *test,
                            const struct outcome *outcome)
{
    if (outcome->judged)
        return outcome->verdict;
    if (judge->comparer)
        return ask_comparer(judge, test, outcome);
    struct comparison how = test->how && !judge->how_is_given ? *test->how : judge->how;
    how.fraction = judge->how.fraction;
    return compare(&how, (struct source){test->answer},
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
    bool ran = trial_ended_well(test, &outcome);
    if (ran || outcome.verdict.difference)
        verdict = judge_all_parts(judge, test, &outcome);
    if (!ran || verdict.difference)
        *note = explain_case(judge, test, &outcome, verdict.difference);
    else if (outcome.remark)
        *note = explain_acceptance(judge, &outcome);
    outcome_free(&outcome);
    return verdict.difference && !judge->how.fraction ? 0 : verdict.fraction;
}

/* The first of GROUP's requirements that one of the groups FAILED falls under, or NULL. */
static const char *unmet(const struct group *group, struct list failed)
{
    FOR_EACH (char, required, group->requires)
        if (path_holds_any(required, failed))
            return required;
    return NULL;
}

/* Returns the fraction that it earned. */
static double grade_group(struct judge *judge, const struct group *group, double worth,
                          struct list failed)
{
    const char *lacking = unmet(group, failed);
    const char *note = lacking ? format("not run, since %s must pass first", lacking) : "";
    double fraction = !lacking;
    FOR_EACH (struct test_case, test, group->cases) {
        if (fraction == 0) {
            judge->cases_left--;
            continue;
        }
        const char *said = "";
        double earned = judge_case(judge, test, &said);
        if (test->name == group->name) {
            fraction = earned;
            note = said;
        } else if (earned < fraction) {
            fraction = group->takes_least ? earned : 0;
            note = format("%s: %s%s%s", test->name, said, *group->hint ? "\nhint:     " : "",
                          group->hint);
        }
    }
    check_print(group->name, fraction, worth, note);
    return fraction;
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
    struct list failed = {0};
    FOR_EACH (struct group, group, groups) {
        judge->cases_left = judge->cases += group->cases.count;
        FOR_EACH (struct test_case, test, group->cases) {
            test->interactive |= judge->interactive;
            /* A secret step's validator can tell the program anything that it knows. */
            test->hidden |= test->interactive && judge->student->secret;
        }
    }
    FOR_EACH (struct group, group, open_ones_first(groups))
        if (grade_group(judge, group, split_next(split, group->weight), failed) == 0)
            list_add(&failed, group->name);
}
