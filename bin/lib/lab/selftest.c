#include "lab/selftest.h"
#include "lab/template.h"
#include "lab/trials.h"
#include "score/report.h"

static const struct check *named_at(const struct record *record, size_t index, const char *name)
{
    const struct check *check = index < record->checks.count ? record->checks.items[index] : NULL;
    return check && same(check->name, name) ? check : NULL;
}

static const struct check *check_counterpart(const struct record *model, size_t index,
                                             const struct record *record)
{
    const char *name = ((struct check *)model->checks.items[index])->name;
    const struct check *found = named_at(record, index, name);
    for (size_t i = 0; !found && i < record->checks.count; i++)
        found = named_at(record, i, name);
    return found;
}

static void print_step(const struct lab *lab, struct step *step, const struct record *model,
                       struct list wrongs, struct list *idle)
{
    struct list records = {0};
    FOR_EACH (struct trial, wrong, wrongs)
        list_add(&records, trial_record(lab, wrong, step));
    for (size_t i = 0; i < model->checks.count; i++) {
        const struct check *own = model->checks.items[i];
        bool discriminates = false;
        FOR_EACH (struct record, record, records) {
            const struct check *check = check_counterpart(model, i, record);
            printf("  %s", !check ? "-" : check->passed ? "·" : check->score ? "~" : "✗");
            discriminates |= check && !check->passed;
        }
        printf("  %s: %s (%s)\n", step->name, own->name, points_text(own->max_score));
        if (!discriminates)
            list_add(idle, format("%s: %s", step->name, own->name));
    }
}

static void coverage_print(const struct lab *lab, struct list trials)
{
    struct list wrongs = {0}, idle = {0};
    FOR_EACH (struct trial, trial, trials)
        if (trial->kind == WRONG)
            list_add(&wrongs, trial);
    puts("Checks against wrong answers (✗ fails, ~ earns part, · passes, - is not reached):");
    for (size_t i = 0; i < wrongs.count; i++)
        printf("%3zu = %s\n", i + 1, ((struct trial *)wrongs.items[i])->label);
    for (size_t i = 0; i < wrongs.count; i++)
        printf("%3zu", i + 1);
    puts(wrongs.count ? "" : "  There are none yet. Put each in a folder wrong/NAME.");
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate)
            print_step(lab, step, trial_record(lab, trials.items[0], step), wrongs, &idle);
    if (idle.count)
        printf(
            "\nNo wrong answer fails these checks, so nothing shows what they are worth:\n  %s\n",
            list_join(idle, "\n  "));
}

static struct list disagreements;

static void disagree(const struct trial *trial, const struct step *step, const char *what)
{
    list_add(&disagreements, format("%s, step %s: %s", trial->label, step->name, what));
}

static void judge_solution(const struct trial *trial, const struct step *step,
                           const struct record *record)
{
    bool full = record->status == GRADED;
    FOR_EACH (struct check, check, record->checks)
        full &= check->passed;
    if (!full)
        disagree(trial, step, format("it does not pass every check\n%s", record_lines(record)));
}

static void judge_repeat(const struct trial *trial, const struct step *step,
                         const struct record *first, const struct record *second)
{
    for (size_t i = 0; i < first->checks.count; i++) {
        const struct check *was = first->checks.items[i], *is = check_counterpart(first, i, second);
        if (!is || is->score != was->score || is->passed != was->passed)
            disagree(trial, step,
                     format("the checker is flaky: \"%s\" scored %s, and then %s", was->name,
                            points_text(was->score),
                            is ? points_text(is->score) : "was not there"));
    }
}

static void judge_record(const struct lab *lab, const struct trial *trial, struct step *step,
                         const struct record *solved)
{
    const struct record *record = trial_record(lab, trial, step);
    if (record->status == BROKEN)
        disagree(trial, step, format("it broke the checker: %s", record->reason));
    else if (trial->kind == SOLUTION)
        judge_solution(trial, step, record);
    else if (trial->kind == SOLUTION_AGAIN)
        judge_repeat(trial, step, solved, record);
}

/* Lines of STEP SCORE, as an object, which is empty if there is no such file. */
static jv read_stated(const struct lab *lab, const char *path)
{
    jv stated = jv_object();
    int number = 0;
    if (!is_file(path))
        return stated;
    for (char *rest = file_read_typed(path).data, *line; (line = strsep(&rest, "\n"));) {
        struct list words = list_split(substring(line, strcspn(line, "#")), " \t=:");
        const char *where = format("%s, line %d", path, ++number);
        if (!words.count)
            continue;
        const struct step *step = lab_step(lab, words.items[0]);
        if (words.count != 2 || !step || !step->evaluate || json_has(stated, step->name))
            die("%s: expected a graded step, named once, and its score, such as \"%s 0\"", where,
                ((struct step *)lab->steps.items[0])->name);
        json_set(&stated, step->name,
                 jv_number((double)points_parse(words.items[1], format("%s: the score", where))));
    }
    return stated;
}

static points stated_score(jv stated, const struct step *step, points otherwise)
{
    return json_has(stated, step->name) ? (points)jv_number_value(json_get(stated, step->name))
                                        : otherwise;
}

/* Is TRIAL what a student has before any work on STEP? Without templates, that is empty files. */
static bool is_no_work(const struct trial *trial, const struct step *step)
{
    if (step_templates(step).count || !step->starts_from.count)
        return trial->kind == TEMPLATES;
    return trial->kind == EMPTY &&
           same(list_join(step->starts_from, " "), list_join(trial->step->starts_from, " "));
}

/* The "not started" rule is set aside, since any edit at all lifts it. */
static void judge_no_work(const struct lab *lab, const struct trial *trial)
{
    jv stated = read_stated(lab, TEMPLATE_SCORES);
    FOR_EACH (struct step, step, lab->steps) {
        const struct record *record =
            step->evaluate && is_no_work(trial, step) ? trial_record(lab, trial, step) : NULL;
        if (!record || record->status == BROKEN)
            continue;
        struct list checks = record->status == NOT_STARTED ? record->untried : record->checks;
        points earned = 0, due = stated_score(stated, step, 0);
        FOR_EACH (struct check, check, checks)
            earned += check->score;
        FOR_EACH (struct check, check, checks)
            if (earned > due && check->score > 0)
                disagree(
                    trial, step,
                    format("\"%s\" pays %s for no work", check->name, points_text(check->score)));
        if (earned != due)
            disagree(trial, step,
                     format("they earn %s, not %s. If that is right, write in " TEMPLATE_SCORES
                            ": %s %s",
                            points_text(earned), points_text(due), step->name,
                            points_text(earned)));
    }
}

static void judge_wrong(const struct lab *lab, const struct trial *trial)
{
    const char *path = format("%s.scores", trial->wrong);
    jv stated = read_stated(lab, path);
    bool caught = false;
    FOR_EACH (struct step, step, lab->steps) {
        const struct record *record = step->evaluate ? trial_record(lab, trial, step) : NULL;
        if (!record)
            continue;
        points full = step->points + step->extra;
        points due = stated_score(stated, step, full);
        caught |= record->score < full || !record_passed(record);
        if (record->status != BROKEN && record->score != due)
            disagree(trial, step,
                     format("it scores %s, but %s says %s. If it is right, write there: %s %s",
                            points_text(record->score), path,
                            json_has(stated, step->name) ? points_text(due)
                                                         : "nothing, which means full marks",
                            step->name, points_text(record->score)));
    }
    if (!caught)
        list_add(&disagreements, format("%s gets full marks: no check catches it", trial->label));
}

static void judge_server(const struct lab *lab, const struct trial *solution)
{
    const char *path = selftest_path(lab, "server/results/results.json");
    struct results results =
        is_file(path) ? results_read(json_load(path), path) : (struct results){.message = ""};
    FOR_EACH (struct step, step, lab->steps) {
        const struct record *own = step->evaluate ? trial_record(lab, solution, step) : NULL;
        const struct record *theirs = record_find(results.records, step->name);
        if (own && own->status != BROKEN &&
            (theirs ? !record_is_reported(own) || theirs->score != own->score
                    : record_is_reported(own)))
            disagree(
                solution, step,
                format("make gives %s, but autograder.zip, run on submission.zip, gives:\n%s\n%s",
                       points_text(own->score), results.message,
                       theirs ? record_lines(theirs) : "nothing"));
    }
}

bool selftest_passes(const struct lab *lab)
{
    struct list trials = lab_trials(lab);
    FOR_EACH (struct trial, trial, trials) {
        FOR_EACH (struct step, step, lab->steps)
            if (step->evaluate)
                judge_record(lab, trial, step, trial_record(lab, trials.items[0], step));
        judge_no_work(lab, trial);
        if (trial->kind == WRONG)
            judge_wrong(lab, trial);
    }
    judge_server(lab, trials.items[0]);
    coverage_print(lab, trials);
    if (!disagreements.count) {
        printf("\nselftest passed: %zu answers and the autograder agree with the lab.\n",
               trials.count);
        return true;
    }
    printf("\nselftest FAILED. The records and logs are in %s\n", selftest_path(lab, "graded/"));
    FOR_EACH (char, disagreement, disagreements)
        printf("- %s\n", replaced(replaced(disagreement, "\n\n", "\n"), "\n", "\n    "));
    return false;
}
