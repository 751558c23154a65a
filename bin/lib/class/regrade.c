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
    if (json_has(json, "date"))
        regrade.date = jv_number_value(json_need(json, "date", JV_KIND_NUMBER, path));
    JSON_EACH (each, steps) {
        struct graded_step *step =
            NEW(struct graded_step, jv_string_value(json_need(each, "name", JV_KIND_STRING, path)),
                json_get_text(each, "title", ""), points_need(each, "points", path),
                json_get_flag(each, "secret"), json_get_flag(each, "by_hand"),
                json_has(each, "extra") ? points_need(each, "extra", path) : 0,
                json_to_list(json_get(each, "files")), json_get_flag(each, "hides_cells"),
                json_get_text(each, "notebook", ""), json_get_text(each, "cell", NULL),
                json_get_flag(each, "task"));
        list_add(&regrade.steps, step);
        regrade.total += step->points;
    }
    return regrade;
}

char *regrade_path(const struct regrade *regrade, const struct member *member, const char *name)
{
    return format("%s/graded/%s/%s", regrade->folder, member->key, name);
}

const char *score_status_name(enum score_status status)
{
    return (const char *const[]){"graded", "refused", "unmarked", "fault", "pending"}[status];
}

/* The gravest trouble gives the status, and the first step that has it the reason. */
static void note_trouble(struct scores *scores, enum score_status status, const char *reason)
{
    if (status <= scores->status)
        return;
    scores->status = status;
    scores->reason = reason;
}

static void read_steps(const struct regrade *regrade, struct scores *scores)
{
    scores->status = SCORED;
    scores->reason = NULL;
    scores->adjustment = scores->results.score;
    for (size_t i = 0; i < regrade->steps.count; i++) {
        const struct graded_step *step = regrade->steps.items[i];
        const struct record *record = record_find(scores->results.records, step->name);
        enum status status = record ? record->status : step->by_hand ? BY_HAND : GRADED;
        if (status != BROKEN && status != BY_HAND)
            scores->steps[i] = record ? record->score : 0;
        if (record) {
            scores->adjustment -= record->score;
            scores->marks[i] = record->mark;
        }
        if (status == NOT_RUN)
            note_trouble(scores, REFUSED, scores->results.message);
        if (status == BY_HAND)
            note_trouble(scores, UNMARKED, format("step %s is not marked yet", step->name));
        if (status == BROKEN)
            note_trouble(scores, FAULT, format("step %s was not graded", step->name));
    }
    scores->total = scores->status <= REFUSED ? scores->results.score : NO_SCORE;
}

static bool has_file(const struct regrade *regrade, const struct member *member, const char *name)
{
    SCOPED char *path = regrade_path(regrade, member, name);
    return is_file(path);
}

struct scores scores_read(const struct regrade *regrade, const struct member *member)
{
    SCOPED char *path = regrade_path(regrade, member, "results.json");
    struct scores scores = {PENDING,
                            "the regrade did not finish",
                            NO_SCORE,
                            .stored = jv_null(),
                            .results = {.message = ""},
                            .steps = allocate(regrade->steps.count * sizeof(points)),
                            .marks = allocate(regrade->steps.count * sizeof(struct mark))};
    for (size_t i = 0; i < regrade->steps.count; i++)
        scores.steps[i] = NO_SCORE;
    bool finished = has_file(regrade, member, "eval/.results.key") ||
                    has_file(regrade, member, FIRST_RELEASE_DONE);
    if (finished && !regrade->unplanned && is_file(path))
        scores.stored = json_load(path);
    if (!json_is(scores.stored, JV_KIND_NULL)) {
        results_require_whole(scores.stored, path);
        scores.results = results_read(scores.stored, path);
        read_steps(regrade, &scores);
    }
    if (member->refusal && scores.total != NO_SCORE) {
        scores.status = REFUSED;
        scores.reason = member->refusal;
    }
    return scores;
}

void scores_free(struct scores *scores)
{
    free(scores->steps);
    free(scores->marks);
    records_free(&scores->results.records);
    jv_free(scores->stored);
}

jv regrade_previous(const struct regrade *regrade)
{
    const char *path = path_join(regrade->folder, "previous.json");
    return is_file(path) ? json_get(class_file_load(path), "scores") : jv_object();
}

jv regrade_marks(const struct regrade *regrade)
{
    const char *path = path_join(regrade->folder, MARKS_NAME);
    return is_file(path) ? class_file_load(path) : jv_null();
}
