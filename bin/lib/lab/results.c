#include "lab/results.h"
#include "lab/claim.h"
#include "lab/filter.h"
#include "lab/fresh.h"
#include "lab/key.h"
#include "lab/marked.h"
#include "lab/receipt.h"
#include "lab/records.h"
#include "platform/policy.h"

static bool is_amended(const struct lab *lab, const struct step *step)
{
    return lab->from || lab->keep_going || step_is_secret(step) || step->hides_cells ||
           step_takes_mark(step);
}

const char *results_source(const struct lab *lab, const struct step *step)
{
    return format("eval/%s%s.json", is_amended(lab, step) ? ".reported/" : "", step->name);
}

static bool is_final(const struct lab *lab, struct step *step)
{
    return step_freshness_with_upstream(lab, step) > OUTDATED &&
           (lab->keep_going || step_record(lab, step)->status != BROKEN);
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
    if (step->hides_cells)
        record->outputs = jv_object();
    if (step_shows_secrets(step) && record->status == BROKEN)
        record->reason = "the course staff can see why";
    return record;
}

static struct record *record_for(const struct lab *lab, struct step *step, const char *refusal)
{
    /* A step without files, such as a talk, does not depend on the upload. */
    if (step_takes_mark(step) && !(refusal && (step->starts_from.count || step->accepts.count)))
        return step_stand_in(step, BY_HAND, "");
    if (step->withheld && step->evaluate)
        return step_stand_in(step, ON_SERVER, "");
    if (refusal)
        return step_stand_in(step, NOT_RUN, "the upload was not graded");
    if (is_final(lab, step)) {
        struct record *record = for_students(step, step_record(lab, step));
        claim_compare(lab, step, record);
        return record;
    }
    if (!lab->keep_going)
        die("the files of %s changed while they were being graded, so there is no zip. Run make "
            "again",
            step->name);
    const struct record *stored = step_record(lab, step);
    if (stored && stored->status == BROKEN)
        return for_students(step, stored);
    return step_stand_in(step, lab->as_server && !lab->own_work ? BROKEN : NOT_RUN,
                         "the step did not finish");
}

static struct list reported_records(const struct lab *lab)
{
    struct list records = {0};
    const char *refusal = receipt_refusal(lab);
    FOR_EACH (struct step, step, lab->steps)
        if (step_is_scored(step))
            list_add(&records, record_for(lab, step, refusal));
    marks_apply(lab, records);
    return records;
}

static jv policy_settings(const struct lab *lab)
{
    jv settings = jv_object();
    struct list names = LIST("LATE_PENALTY", "LATE_GRACE", lab->regrade ? NULL : "DAILY_LIMIT");
    double number;
    FOR_EACH (char, name, names)
        if (number_parse(lab_setting(lab, name), &number))
            json_set(&settings, name, jv_number(number));
    return settings;
}

static bool has_policies(const struct lab *lab)
{
    return json_count(policy_settings(lab)) || *lab_setting(lab, "POLICY");
}

jv lab_apply_policies(const struct lab *lab, jv results, jv metadata)
{
    return policies_apply(results, metadata, policy_settings(lab), lab_setting(lab, "POLICY"));
}

static struct text after_policies(const struct lab *lab, struct text merged)
{
    const char *error;
    jv results;
    if (!lab->metadata || !has_policies(lab))
        return merged;
    if (!is_file(lab->metadata)) {
        say("there is no %s, so no policy was applied", lab->metadata);
        return merged;
    }
    if (!json_parse(merged.data, merged.size, &results, &error))
        die("the merged results cannot be read: %s", error);
    return json_pretty(lab_apply_policies(lab, results, json_load(lab->metadata)));
}

static struct text key_for(const struct lab *lab, struct list records)
{
    struct text key = key_begin();
    text_printf(&key, "lab %s\n%s message\n", lab->name, digest_of(text_of(receipt_message(lab))));
    FOR_EACH (struct record, record, records)
        text_printf(&key, "%s %s\n", digest_of(json_line(record_to_json(record))), record->step);
    if (lab->metadata && has_policies(lab)) {
        text_put(&key, json_line(policy_settings(lab)).data);
        key_add_file(&key, "policy", lab_setting(lab, "POLICY"));
        key_add_file(&key, "metadata", lab->metadata);
    }
    key_add_file(&key, "results", lab->results);
    return key;
}

void results_make(const struct lab *lab, struct list command)
{
    if (!receipt_exists(lab))
        die("%s was not unpacked, so there are no results", lab->from);
    submission_lock(lab);
    struct list records = reported_records(lab);
    FOR_EACH (struct record, record, records) {
        const struct step *step = lab_step(lab, record->step);
        if (is_amended(lab, step))
            entry_write(
                entry_new(results_source(lab, step), json_pretty(record_to_json(record)), false),
                lab->out);
    }
    if (lab->from)
        entry_write(entry_new(RESULTS_MESSAGE, text_of(receipt_message(lab)), false), lab->out);
    /* A lab without any scored step has no record for grade-merge to read. */
    file_replace(lab->results,
                 after_policies(lab, records.count
                                         ? filter_output(command)
                                         : json_pretty(results_from_records(records, lab->name,
                                                                            receipt_message(lab)))),
                 false);
    key_write(lab, RESULTS_KEY, key_for(lab, records));
}

bool results_are_current(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps)
        if (!lab->keep_going && step_runs_here(step) && !is_final(lab, step))
            return false;
    return key_holds(lab, RESULTS_KEY, key_for(lab, reported_records(lab)));
}

bool results_have_fault(const struct lab *lab)
{
    FOR_EACH (struct record, record, reported_records(lab))
        if (record->status == BROKEN)
            return true;
    return false;
}
