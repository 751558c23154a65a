#include "class/report/row.h"
#include "base/excerpt.h"
#include "class/report/store.h"

#include <stdlib.h>
#include <string.h>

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

/* Its head and tail, if the whole does not fit. */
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
    jv test = marks_test(&work->marks, name), about = json_get(test, "extra_data");
    jv record = json_get(work->records, name);
    jv step = JV_OBJECT(jv_string("score"), mark_json(mark));
    json_set(&step, "status", json_get(about, "status"));
    if (json_has(about, "claimed_score"))
        json_set(&step, "claimed", json_get(about, "claimed_score"));
    JSON_EACH (tag, json_get(test, "tags"))
        if (same(json_text(tag, ""), "self-reported"))
            json_set(&step, "selfReported", jv_true());
    if (json_get_flag(record, "cut_short"))
        json_set(&step, "cutShort", jv_true());
    /* The record's reason, since the results keep a hidden step's from the student. */
    if (has_status(about, BROKEN))
        set_reason(&step, json_get_text(record, "reason", "the step did not finish"));
    add_feedback(&step, json_get_text(test, "output", ""));
    return step;
}

static jv people_of(const struct member *member)
{
    jv people = jv_array();
    FOR_EACH (struct person, person, member->people)
        people = jv_array_append(people, JV_OBJECT(jv_string("id"), jv_string(person->id),
                                                   jv_string("name"), jv_string(person->name),
                                                   jv_string("email"), jv_string(person->email)));
    return people;
}

jv row_of(const struct work *work)
{
    jv steps = jv_array(), message = jv_object();
    const points *mark = work->marks.steps;
    FOR_EACH (struct graded_step, step, work->regrade->steps)
        steps = jv_array_append(steps, step_of(work, step->name, *mark++));
    add_feedback(&message, json_get_text(work->marks.results, "output", ""));
    jv row = JV_OBJECT(jv_string("people"), people_of(work->member), jv_string("steps"), steps,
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
