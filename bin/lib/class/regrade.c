#include "class/regrade.h"
#include "platform/gradescope-results.h"

struct regrade regrade_open(const char *folder)
{
    const char *path = path_join(folder, "lab.json");
    if (!is_file(path))
        die("%s is not a regrade's folder. Run `make regrade CLASS=...` first", folder);
    jv json = class_file_load(path), steps = json_need(json, "steps", JV_KIND_ARRAY, path);
    struct regrade regrade = {folder, json_get_text(json, "lab", ""),
                              .roster = roster_read(path_join(folder, "class")),
                              .unplanned = exists(path_join(folder, "unplanned"))};
    JSON_EACH (each, steps) {
        struct graded_step *step =
            NEW(struct graded_step, jv_string_value(json_need(each, "name", JV_KIND_STRING, path)),
                json_get_text(each, "title", ""), points_need(each, "points", path),
                json_get_flag(each, "secret"));
        list_add(&regrade.steps, step);
        regrade.total += step->points;
    }
    return regrade;
}

char *regrade_path(const struct regrade *regrade, const struct member *member, const char *name)
{
    return format("%s/graded/%s/%s", regrade->folder, member->key, name);
}

const char *mark_status_name(enum mark_status status)
{
    return (const char *const[]){"graded", "refused", "fault", "pending"}[status];
}

static void read_steps(const struct regrade *regrade, struct marks *marks)
{
    points *mark = marks->steps;
    marks->status = MARKED;
    marks->reason = NULL;
    marks->total = marks->adjustment = marks->results.score;
    FOR_EACH (struct graded_step, step, regrade->steps) {
        const struct record *record = record_find(marks->results.records, step->name);
        *mark = record ? record->score : 0;
        marks->adjustment -= *mark;
        if (record && record->status == NOT_RUN && marks->status == MARKED) {
            marks->status = REFUSED;
            marks->reason = marks->results.message;
        }
        if (record && record->status == BROKEN) {
            marks->reason = marks->status == FAULT ? marks->reason
                                                   : format("step %s was not graded", step->name);
            marks->status = FAULT;
            marks->total = *mark = NO_MARK;
        }
        mark++;
    }
}

static bool has_file(const struct regrade *regrade, const struct member *member, const char *name)
{
    SCOPED char *path = regrade_path(regrade, member, name);
    return is_file(path);
}

struct marks marks_read(const struct regrade *regrade, const struct member *member)
{
    SCOPED char *path = regrade_path(regrade, member, "results.json");
    struct marks marks = {PENDING,
                          "the regrade did not finish",
                          NO_MARK,
                          .stored = jv_null(),
                          .results = {.message = ""},
                          .steps = allocate(regrade->steps.count * sizeof(points))};
    for (size_t i = 0; i < regrade->steps.count; i++)
        marks.steps[i] = NO_MARK;
    bool finished = has_file(regrade, member, "eval/.results.key") ||
                    has_file(regrade, member, FIRST_RELEASE_DONE);
    if (finished && !regrade->unplanned && is_file(path))
        marks.stored = json_load(path);
    if (!json_is(marks.stored, JV_KIND_NULL)) {
        results_require_whole(marks.stored, path);
        marks.results = results_read(marks.stored, path);
        read_steps(regrade, &marks);
    }
    if (member->refusal && marks.total != NO_MARK) {
        marks.status = REFUSED;
        marks.reason = member->refusal;
    }
    return marks;
}

void marks_free(struct marks *marks)
{
    free(marks->steps);
    records_free(&marks->results.records);
    jv_free(marks->stored);
}

jv regrade_previous(const struct regrade *regrade)
{
    const char *path = path_join(regrade->folder, "previous.json");
    return is_file(path) ? json_get(class_file_load(path), "scores") : jv_object();
}
