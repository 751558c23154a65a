#include "class/report/row.h"
#include "base/excerpt.h"
#include "class/report/store.h"

enum { REASON_SIZE = 600, SHORT_FEEDBACK = 1000 };

static jv mark_json(points mark)
{
    return mark == NO_MARK ? jv_null() : points_json(mark);
}

static void set_reason(jv *holder, const char *reason)
{
    char *bounded = excerpt_of(reason, strlen(reason), REASON_SIZE);
    json_set_text(holder, "reason", bounded);
    free(bounded);
}

/* Feedback that does not fit in the page is cut to its head and tail. */
static void add_feedback(jv *holder, const char *lines)
{
    if (!*lines)
        return;
    json_set(holder, "content", store_add(lines));
    if (json_has(*holder, "content"))
        return;
    char *shortened = excerpt_of(lines, strlen(lines), SHORT_FEEDBACK);
    json_set(holder, "content", store_add(shortened));
    json_set(holder, "cut", jv_true());
    free(shortened);
}

static jv step_of(const struct work *work, const char *name, points mark)
{
    const struct record *result = record_find(work->marks.results.records, name);
    const struct record *record = record_find(work->records, name);
    jv step = JV_OBJECT(jv_string("score"), mark_json(mark));
    if (record && record->cut_short)
        json_set(&step, "cutShort", jv_true());
    if (!result)
        return step;
    json_set_text(&step, "status", status_name(result->status));
    if (json_is(result->claimed, JV_KIND_NUMBER))
        json_set(&step, "claimed", result->claimed);
    if (result->reported)
        json_set(&step, "selfReported", jv_true());
    /* The results hide why a secret step broke, so the reason comes from its record. */
    if (result->status == BROKEN)
        set_reason(&step, record && *record->reason ? record->reason : "the step did not finish");
    add_feedback(&step, result->lines);
    return step;
}

jv row_of(const struct work *work)
{
    jv steps = jv_array(), message = jv_object();
    const points *mark = work->marks.steps;
    FOR_EACH (struct graded_step, step, work->regrade->steps)
        steps = jv_array_append(steps, step_of(work, step->name, *mark++));
    add_feedback(&message, work->marks.results.message);
    jv row = JV_OBJECT(jv_string("people"), people_to_json(work->member), jv_string("steps"), steps,
                       jv_string("message"), message);
    json_set_text(&row, "key", work->member->key);
    json_set_text(&row, "submitted", work->member->submitted_at);
    json_set_text(&row, "status", mark_status_name(work->marks.status));
    json_set(&row, "total", mark_json(work->marks.total));
    json_set(&row, "adjustment", points_json(work->marks.adjustment));
    if (work->marks.reason)
        set_reason(&row, work->marks.reason);
    return row;
}
