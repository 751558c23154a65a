#include "class/report/late.h"
#include "class/deadlines.h"
#include "platform/gradescope-metadata.h"

enum { TEXT_SIZE = 600 };

/* A group has the latest of its deadlines. */
static double deadline_of(const struct work *work)
{
    SCOPED char *path = regrade_path(work->regrade, work->member, "metadata.json");
    jv metadata = is_file(path) ? json_load(path) : jv_null();
    double latest = NAN;
    FOR_EACH (char, due, metadata_dues(metadata))
        latest = fmax(latest, time_seconds(due));
    jv_free(metadata);
    return latest;
}

static jv policy_row(const struct record *record)
{
    SCOPED char *text = excerpt_of(record->lines, strlen(record->lines), TEXT_SIZE);
    return JSON_OBJECT({"title", jv_string(excerpt_line(record->title))},
                       {"score", points_json(record->score)}, {"text", jv_string(text)},
                       {"secret", ONLY_IF(record->visibility != VISIBLE, jv_true())});
}

void late_add(const struct work *work, jv *row)
{
    double submitted = time_seconds(work->member->submitted_at), due = deadline_of(work);
    jv policies = jv_array();
    FOR_EACH (struct record, record, work->scores.results.records)
        if (!*record->step && record->lines)
            policies = jv_array_append(policies, policy_row(record));
    *row = jv_object_merge(
        *row, JSON_OBJECT({"submitted", ONLY_IF(!isnan(submitted), jv_number(submitted))},
                          {"due", ONLY_IF(!isnan(due), jv_number(due))},
                          {"late", jv_bool(work->member->late)}, {"policies", policies}));
}
