#include "lab/submission.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "lab/claim.h"
#include "lab/fresh.h"
#include "lab/receipt.h"
#include "platform/gradescope-results.h"

#define STAMP "eval/.submission"

struct record *step_stand_in(const struct step *step, enum status status, const char *reason)
{
    struct record *record = record_new(step->name, step->title, step->points);
    record_void(record, status, reason);
    record->visibility = status == ON_SERVER ? VISIBLE : step->visibility;
    return record;
}

static bool is_settled(const struct lab *lab, struct step *step)
{
    return step_freshness_throughout(lab, step) > OUTDATED &&
           (lab->tolerant || step_record(lab, step)->status != BROKEN);
}

/* A copy with nothing in it that students may not see, since results go to them. */
static struct record *for_students(const struct step *step, const struct record *stored)
{
    struct record *record = allocate(sizeof *record);
    *record = *stored;
    record->notes = (struct list){0};
    list_extend(&record->notes, stored->notes);
    if (step_is_secret(step))
        record->inputs = record->outputs = jv_object();
    if (step->uses_hidden && record->status == BROKEN)
        record->reason = "the course staff can see why";
    return record;
}

static struct record *record_for(const struct lab *lab, struct step *step, const char *refusal)
{
    if (step_is_withheld(lab, step))
        return step_stand_in(step, ON_SERVER, "");
    if (refusal)
        return step_stand_in(step, NOT_RUN, "the upload was not graded");
    if (is_settled(lab, step)) {
        struct record *record = for_students(step, step_record(lab, step));
        claim_compare(lab, step, record);
        return record;
    }
    if (!lab->tolerant)
        die("the files of %s changed while they were being graded, so there is no zip. Run make "
            "again",
            step->name);
    const struct record *stored = step_record(lab, step);
    if (stored && stored->status == BROKEN)
        return for_students(step, stored);
    return step_stand_in(step, lab->role == SERVER ? BROKEN : NOT_RUN, "the step did not finish");
}

static struct list submission_records(const struct lab *lab)
{
    struct list records = {0};
    const char *refusal = receipt_refusal(lab);
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate)
            list_add(&records, record_for(lab, step, refusal));
    return records;
}

jv submission_results(const struct lab *lab)
{
    return results_from_records(submission_records(lab), lab->name, receipt_message(lab));
}

/* Hashing is most of the cost of a make with nothing to do, so each entry is hashed once. */
static const char *entry_digest(const struct entry *entry)
{
    static struct list entries, digests;
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i] == entry)
            return digests.items[i];
    list_add(&entries, entry);
    list_add(&digests, digest_of(entry->content));
    return digests.items[digests.count - 1];
}

static void add_file(const struct lab *lab, struct list *entries, const char *name,
                     const char *flat, const char *path)
{
    if (entry_find(*entries, flat))
        return;
    struct entry *entry = entry_from_file(flat, path);
    const char *digest = entry_digest(entry);
    list_add(entries, entry);
    FOR_EACH (struct step, step, lab->steps) {
        if (!step_runs_here(lab, step) || step_freshness_throughout(lab, step) <= OUTDATED)
            continue;
        const struct record *record = step_record(lab, step);
        if (!same(json_get_text(record->inputs, name, digest), digest) ||
            !same(json_get_text(record->outputs, name, digest), digest))
            die("%s changed while it was being graded, so there is no zip. Run make again", name);
    }
}

static void add_outputs(const struct lab *lab, struct list *entries, struct step *step)
{
    bool recorded = step_freshness_throughout(lab, step) > OUTDATED;
    struct list names = recorded ? step_outputs(lab, step) : step->outputs;
    FOR_EACH (char, name, names) {
        if (!path_within_any(name, lab->bundle) || list_has(step->folder_outputs, name))
            continue;
        const char *flat = bundled_name(lab, name);
        if (!recorded) {
            list_add(entries, entry_new(flat, text_of(""), false));
        } else if (!entry_find(*entries, flat)) {
            add_file(lab, entries, name, flat, lab_out(lab, name));
            entry_find(*entries, flat)->executable = step_output_is_executable(lab, step, name);
        }
    }
}

/* What BUNDLE lists beyond the student's files and the outputs. */
static void add_others(const struct lab *lab, struct list *entries, const char *bundled)
{
    const char *folder = lab_answers(lab);
    struct list names = files_at(folder, lab->from ? bundled_name(lab, bundled) : bundled);
    FOR_EACH (char, name, names)
        if (!lab_producer(lab, name))
            add_file(lab, entries, "", lab->from ? name : bundled_name(lab, name),
                     path_join(folder, name));
}

struct list submission_entries(const struct lab *lab)
{
    struct list entries = {0}, sources = student_files(lab, lab_answers(lab));
    list_add(&entries, entry_new(RESULTS_NAME, json_pretty(submission_results(lab)), false));
    FOR_EACH (char, name, sources)
        add_file(lab, &entries, name, name, path_join(lab_answers(lab), name));
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate && !step_is_secret(step))
            add_outputs(lab, &entries, step);
    FOR_EACH (char, bundled, lab->bundle)
        if (!is_source(lab, bundled) && !lab_producer(lab, bundled))
            add_others(lab, &entries, bundled);
    return entries;
}

static struct text stamp_of(struct list entries, const char *zip_digest)
{
    struct list lines = LIST(zip_digest);
    FOR_EACH (struct entry, entry, entries)
        list_add(&lines, format("%s %d %s", entry_digest(entry), entry->executable, entry->name));
    list_sort_unique(&lines);
    return text_of(list_join(lines, "\n"));
}

void submission_stamp(const struct lab *lab, struct list entries, struct text zip)
{
    file_replace(lab_out(lab, STAMP), stamp_of(entries, digest_of(zip)), false);
}

bool submission_is_current(const struct lab *lab)
{
    if (!is_file(lab_out(lab, ZIP_PATH)))
        return false;
    FOR_EACH (struct step, step, lab->steps)
        if (step_runs_here(lab, step) && !is_settled(lab, step))
            return false;
    struct list entries = submission_entries(lab);
    return file_holds(lab_out(lab, RESULTS_PATH), entry_find(entries, RESULTS_NAME)->content) &&
           file_holds(lab_out(lab, STAMP), stamp_of(entries, digest_file(lab_out(lab, ZIP_PATH))));
}

void submission_remove(const struct lab *lab)
{
    file_remove(lab_out(lab, ZIP_PATH));
    file_remove(lab_out(lab, RESULTS_PATH));
}
