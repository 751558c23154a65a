#include "lab/marked.h"
#include "lab/records.h"

static bool is_unbarred(const struct lab *lab, const struct step *step, jv marks)
{
    bool was_barred = false;
    FOR_EACH (char, name, step->required) {
        struct step *other = lab_step(lab, name);
        const struct record *record = step_record(lab, other);
        struct mark mark = mark_from_json(json_get(marks, name), lab->marks);
        if (!record || record_passed(record))
            continue;
        if (mark.given ? mark.score < other->points : !is_unbarred(lab, other, marks))
            return false;
        was_barred = true;
    }
    return was_barred;
}

/* The step then has one row in the results, which cannot keep some of its checks for later. */
static void put_mark(struct record *record, struct mark mark)
{
    if (record->status == GRADED || record->status == NOT_STARTED)
        mark.replaced = record->score;
    record_keep_visible(record);
    record->status = GRADED;
    record->reason = "";
    record->checker_failed = false;
    record->score = mark.score;
    record->mark = mark;
}

void marks_apply(const struct lab *lab, struct list records)
{
    if (!lab->marks || !is_file(lab->marks))
        return;
    jv marks = json_load(lab->marks);
    FOR_EACH (struct record, record, records) {
        struct mark mark = mark_from_json(json_get(marks, record->step), lab->marks);
        if (mark.given)
            put_mark(record, mark);
        else if (record->status == GRADED && is_unbarred(lab, lab_step(lab, record->step), marks))
            record_void(record, BY_HAND, "it was not run, and what it requires now has full marks");
    }
}
