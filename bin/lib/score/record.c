#include "score/record.h"

static const char *const statuses[] = {"graded",  "not_started", "error",
                                       "not_run", "on_server",   "by_hand"};

const char *status_name(enum status status)
{
    return statuses[status];
}

static enum status status_parse(const char *name, const char *where)
{
    for (enum status each = GRADED; each <= BY_HAND; each++)
        if (same(name, statuses[each]))
            return each;
    die("%s: \"status\" must be graded, not_started, error, not_run, on_server or by_hand, not "
        "\"%s\"",
        where, excerpt_line(name));
}

struct record *record_new(const char *step, const char *title, points max_score)
{
    return NEW(struct record, .step = step, .title = title, .max_score = max_score, .reason = "",
               .leaderboard = jv_array(), .inputs = jv_object(), .outputs = jv_object(),
               .setup = "", .claimed = jv_null());
}

void record_add(struct record *record, struct check *check)
{
    list_add(&record->checks, check);
    record->score += check->score;
}

void record_void(struct record *record, enum status status, const char *reason)
{
    record->status = status;
    record->reason = reason;
    record->score = 0;
    record->checker_failed = false;
    record->checks = record->notes = (struct list){0};
    record->leaderboard = jv_array();
}

void record_keep_visible(struct record *record)
{
    struct list visible = {0};
    if (record_most_secret(record) != VISIBLE)
        record->notes = (struct list){0};
    FOR_EACH (struct check, check, record->checks)
        if (check->visibility == VISIBLE)
            list_add(&visible, check);
    record->checks = visible;
}

struct record *record_find(struct list records, const char *step)
{
    FOR_EACH (struct record, record, records)
        if (same(record->step, step))
            return record;
    return NULL;
}

bool record_passed(const struct record *record)
{
    if (record->lines)
        return record->passed;
    FOR_EACH (struct check, check, record->checks)
        if (check->max_score == 0 && !check->passed && record->max_score == 0 &&
            !record->mark.given)
            return false;
    return record->status == GRADED && record->score >= record->max_score;
}

bool record_is_reported(const struct record *record)
{
    if (record->max_score > 0 || record->score > 0 || record->mark.given)
        return true;
    FOR_EACH (struct check, check, record->checks)
        if (!check->passed)
            return true;
    return record->status == BROKEN || record->status == BY_HAND;
}

enum visibility record_most_secret(const struct record *record)
{
    enum visibility most = record->visibility;
    FOR_EACH (struct check, check, record->checks)
        most = check->visibility > most ? check->visibility : most;
    return most;
}

bool record_trusts_a_report(const struct record *record)
{
    FOR_EACH (struct check, check, record->checks)
        if (list_has(check->tags, TRUSTED_TAG))
            return true;
    return false;
}

static jv checks_to_json(struct list checks)
{
    jv json = jv_array();
    FOR_EACH (struct check, check, checks)
        json_append(&json, check_to_json(check));
    return json;
}

jv record_to_json(const struct record *record)
{
    return JSON_OBJECT(
        {"format", jv_number(RECORD_FORMAT)}, {"step", jv_string(record->step)},
        {"title", jv_string(record->title)}, {"status", jv_string(status_name(record->status))},
        {"score", points_json(record->score)}, {"max_score", points_json(record->max_score)},
        {"checks", checks_to_json(record->checks)}, {"notes", json_from_list(record->notes)},
        {"inputs", jv_copy(record->inputs)}, {"outputs", jv_copy(record->outputs)},
        {"visibility", jv_string(visibility_name(record->visibility))},
        {"reason", ONLY_IF(*record->reason, jv_string(record->reason))},
        {"leaderboard", ONLY_IF(json_count(record->leaderboard), jv_copy(record->leaderboard))},
        {"executables", ONLY_IF(record->executables.count, json_from_list(record->executables))},
        {"missing", ONLY_IF(record->missing.count, json_from_list(record->missing))},
        {"setup", ONLY_IF(*record->setup, jv_string(record->setup))},
        {"cut_short", ONLY_IF(record->cut_short, jv_true())},
        {"checker_failed", ONLY_IF(record->checker_failed, jv_true())},
        {"self_reported", ONLY_IF(record->reported, jv_string(record->reported))},
        {"claimed_score",
         ONLY_IF(json_is(record->claimed, JV_KIND_NUMBER), jv_copy(record->claimed))},
        {"mark", ONLY_IF(record->mark.given, mark_to_json(record->mark))},
        {"untried", ONLY_IF(record->untried.count, checks_to_json(record->untried))});
}

static struct list checks_from_json(jv json, const char *where)
{
    struct list checks = {0};
    JSON_EACH (check, json) {
        char *place = format("%s: check %zu", where, checks.count + 1);
        list_add(&checks, check_from_json(check, place));
        free(place);
    }
    return checks;
}

/* Null if it is absent. */
static jv optional(jv json, const char *key, jv_kind kind, const char *where)
{
    return json_has(json, key) ? json_need(json, key, kind, where) : jv_null();
}

static const char *optional_text(jv json, const char *key, const char *otherwise, const char *where)
{
    return json_text(optional(json, key, JV_KIND_STRING, where), otherwise);
}

static void read_member(jv *member, jv json, const char *key, const char *where)
{
    if (json_is(optional(json, key, jv_get_kind(*member), where), JV_KIND_NULL))
        return;
    jv_free(*member);
    *member = jv_copy(json_get(json, key));
}

static void require_sound_score(const struct record *record, const char *where)
{
    points sum = 0;
    FOR_EACH (struct check, check, record->checks) {
        if (check->score < 0 || check->score > check->max_score)
            die("%s: the check \"%s\" has a score outside its range", where,
                excerpt_line(check->name));
        sum += check->score;
    }
    if (record->score < 0 || record->max_score < 0)
        die("%s: \"score\" and \"max_score\" cannot be negative", where);
    if (record->status != GRADED && record->score > 0)
        die("%s: \"score\" must be 0 when \"status\" is %s", where, status_name(record->status));
    if (record->mark.given && record->score != record->mark.score)
        die("%s: \"score\" is not that of its \"mark\"", where);
    if (!record->mark.given &&
        (record->checks.count ? sum != record->score : record->score > record->max_score))
        die("%s: \"score\" is %s, but the checks earn %s", where, points_text(record->score),
            points_text(sum));
}

struct record *record_from_json(jv json, const char *where)
{
    if (!json_has(json, "step") && (json_has(json, "name") || json_has(json, "note")))
        die("%s: this is a check line, not a record; pass it through grade-check first", where);
    if (jv_number_value(json_need(json, "format", JV_KIND_NUMBER, where)) != RECORD_FORMAT)
        die("%s: this makegrade reads \"format\" %d only; upgrade it", where, RECORD_FORMAT);
    const char *step = jv_string_value(json_need(json, "step", JV_KIND_STRING, where));
    const char *title = optional_text(json, "title", step, where);
    struct record *record = record_new(step, title, points_need(json, "max_score", where));
    record->status =
        status_parse(jv_string_value(json_need(json, "status", JV_KIND_STRING, where)), where);
    record->score = points_need(json, "score", where);
    record->checks = checks_from_json(json_need(json, "checks", JV_KIND_ARRAY, where), where);
    record->untried = checks_from_json(json_get(json, "untried"), where);
    record->notes = json_to_list(optional(json, "notes", JV_KIND_ARRAY, where));
    char *what = format("%s: \"visibility\"", where);
    record->visibility =
        visibility_parse(optional_text(json, "visibility", "visible", where), what);
    free(what);
    record->reason = optional_text(json, "reason", "", where);
    read_member(&record->leaderboard, json, "leaderboard", where);
    read_member(&record->inputs, json, "inputs", where);
    read_member(&record->outputs, json, "outputs", where);
    record->claimed = jv_copy(optional(json, "claimed_score", JV_KIND_NUMBER, where));
    record->executables = json_to_list(json_get(json, "executables"));
    record->missing = json_to_list(json_get(json, "missing"));
    record->setup = json_get_text(json, "setup", "");
    record->cut_short = json_get_flag(json, "cut_short");
    record->checker_failed = json_get_flag(json, "checker_failed");
    record->reported = json_get_text(json, "self_reported", NULL);
    record->mark = mark_from_json(json_get(json, "mark"), where);
    require_sound_score(record, where);
    return record;
}

void records_free(struct list *records)
{
    FOR_EACH (struct record, record, *records) {
        list_extend(&record->checks, record->untried);
        FOR_EACH (struct check, check, record->checks)
            free((void *)check->name);
        list_free(&record->checks);
        free(record->untried.items);
        free(record->notes.items);
        free(record->missing.items);
        free(record->executables.items);
        jv_free(JV_ARRAY(record->leaderboard, record->inputs, record->outputs, record->claimed));
    }
    list_free(records);
}
