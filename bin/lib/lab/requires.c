#include "lab/requires.h"
#include "lab/records.h"

bool step_requires(const struct step *step, const struct step *other)
{
    return list_has(step->required, other->name);
}

static bool is_more_secret(const struct step *other, const struct step *step)
{
    return other->visibility > step->visibility ||
           (step_is_secret(other) && !step_is_secret(step)) ||
           (other->hides_tests && step->visibility != HIDDEN);
}

void requires_validate(const struct lab *lab, const struct step *step)
{
    FOR_EACH (char, name, step->required) {
        const struct step *other = lab_step(lab, name);
        if (!other)
            die("%s.requires: there is no step named %s. Correct it, or add it to STEPS",
                step->name, name);
        if (!step->evaluate || !other->evaluate)
            die("%s.requires: %s is marked by hand. Both steps need an `evaluate`", step->name,
                step->evaluate ? name : step->name);
        if (is_more_secret(other, step))
            die("%s.requires: %s is more secret, and the score of %s would tell whether it passed. "
                "Make %s as secret, or do not require that step",
                step->name, name, step->name, step->name);
    }
}

const char *requires_fault(const struct lab *lab, const struct step *step)
{
    FOR_EACH (char, name, step->required) {
        const struct record *record = step_record(lab, lab_step(lab, name));
        if (!record || record->status == BROKEN)
            return format("it needs %s, which was not graded", name);
        if (record_most_secret(record) > step->visibility)
            return format("it requires %s, which has checks that are shown later than it is", name);
    }
    return NULL;
}

const char *requires_unmet(const struct lab *lab, const struct step *step)
{
    struct list failed = {0};
    FOR_EACH (char, name, step->required) {
        struct step *other = lab_step(lab, name);
        const struct record *record = step_record(lab, other);
        if (record && !record_passed(record))
            list_add(&failed,
                     same(other->title, name) ? name : format("%s (%s)", name, other->title));
    }
    return failed.count ? format("this step scores 0 until you pass %s", list_join(failed, " and "))
                        : NULL;
}

bool step_is_guard(const struct lab *lab, const struct step *step)
{
    FOR_EACH (struct step, other, lab->steps)
        if (step_requires(other, step) && !step->points && !step->extra)
            return true;
    return false;
}
