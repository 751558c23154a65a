#include "lab/unproved.h"
#include "lab/proof.h"
#include "lab/records.h"

/* Of the fullest run, so that a check which stands for a failed build is not among them. */
static struct list never_passed(const struct lab *lab, const struct step *step, struct list keys)
{
    struct list fullest = {0}, names = {0};
    jv passed = jv_object();
    FOR_EACH (char, key, keys) {
        const struct record *record = record_load(lab_out(lab, format("graded/%s", key)), step);
        if (!record || record->missing.count)
            continue;
        if (record_passed(record))
            return names;
        fullest = record->checks.count > fullest.count ? record->checks : fullest;
        FOR_EACH (struct check, check, record->checks)
            if (check->passed)
                json_set(&passed, check->name, jv_true());
    }
    FOR_EACH (struct check, check, fullest)
        if (!json_has(passed, check->name))
            list_add(&names, check->name);
    return names;
}

void unproved_report(const struct lab *lab, struct list keys)
{
    struct list steps = proof_gaps(lab);
    if (steps.count && !is_folder("solution"))
        puts("These grades are unproved: there is no solution/ to show that full marks can be had "
             "here.");
    FOR_EACH (struct step, step, steps) {
        struct list names = never_passed(lab, step, keys);
        if (names.count)
            printf("Nobody passed these checks of %s, so the fault may be the lab's:\n  %s\n",
                   step->name, list_join(names, "\n  "));
    }
}
