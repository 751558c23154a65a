#include "lab/coverage.h"

static const struct check *named_at(const struct record *record, size_t index, const char *name)
{
    const struct check *check = index < record->checks.count ? record->checks.items[index] : NULL;
    return check && same(check->name, name) ? check : NULL;
}

const struct check *check_counterpart(const struct record *model, size_t index,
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

void coverage_print(const struct lab *lab, struct list trials)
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
