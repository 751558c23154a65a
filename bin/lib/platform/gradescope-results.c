#include "platform/gradescope-results.h"
#include "score/report.h"

enum { RESULTS_FORMAT = 1 };

static jv test_of(const struct record *record)
{
    bool claimed = json_is(record->claimed, JV_KIND_NUMBER);
    jv extra = JSON_OBJECT(
        {"step", jv_string(record->step)}, {"status", jv_string(status_name(record->status))},
        {"inputs", jv_copy(record->inputs)}, {"outputs", jv_copy(record->outputs)},
        {"claimed_score", ONLY_IF(claimed, jv_copy(record->claimed))},
        {"rerun_score", ONLY_IF(claimed, points_json(record->score))});
    return JSON_OBJECT({"name", jv_string(record->title)}, {"score", points_json(record->score)},
                       {"max_score", points_json(record->max_score)},
                       {"status", jv_string(record_passed(record) ? "passed" : "failed")},
                       {"output", jv_string(record_lines(record))},
                       {"output_format", jv_string("text")},
                       {"visibility", jv_string(visibility_name(record->visibility))},
                       {"tags", ONLY_IF(record->reported, JV_ARRAY(jv_string("self-reported")))},
                       {"extra_data", extra});
}

jv results_from_records(struct list records, const char *lab, const char *message)
{
    jv tests = jv_array(), leaderboard = jv_array();
    points score = 0;
    FOR_EACH (struct record, record, records) {
        score += record->score;
        if (record_is_reported(record))
            json_append(&tests, test_of(record));
        /* Gradescope shows the leaderboard to everyone at once. */
        if (record->visibility == VISIBLE)
            leaderboard = jv_array_concat(leaderboard, jv_copy(record->leaderboard));
    }
    const char *output = excerpt_of(message, strlen(message), FEEDBACK_LIMIT);
    jv extra =
        JSON_OBJECT({"format", jv_number(RESULTS_FORMAT)}, {"lab", ONLY_IF(*lab, jv_string(lab))});
    return JSON_OBJECT(
        {"score", points_json(score)}, {"output", ONLY_IF(*message, jv_string(output))},
        {"output_format", jv_string("text")}, {"stdout_visibility", jv_string("hidden")},
        {"tests", tests}, {"leaderboard", ONLY_IF(json_count(leaderboard), leaderboard)},
        {"extra_data", extra});
}

bool is_results(jv json)
{
    return json_has(json, "tests") ||
           (json_has(json, "score") && !json_has(json, "max_score") && !json_has(json, "step"));
}

static struct record *record_of(jv test, const char *where)
{
    if (!json_is(test, JV_KIND_OBJECT))
        die("%s: expected a JSON object", where);
    jv extra = json_get(test, "extra_data");
    struct record *record = record_new(json_get_text(extra, "step", ""),
                                       json_get_text(test, "name", "unnamed test"), 0);
    record->score = json_has(test, "score") ? points_need(test, "score", where) : 0;
    record->max_score = json_has(test, "max_score") ? points_need(test, "max_score", where) : 0;
    record->lines = json_get_text(test, "output", "");
    record->passed = json_has(test, "status") ? same(json_get_text(test, "status", ""), "passed")
                                              : record->score >= record->max_score;
    record->claimed = jv_copy(json_get(extra, "claimed_score"));
    for (enum status each = GRADED; each <= ON_SERVER; each++)
        if (same(json_get_text(extra, "status", ""), status_name(each)))
            record->status = each;
    for (enum visibility each = VISIBLE; each <= HIDDEN; each++)
        if (same(json_get_text(test, "visibility", ""), visibility_name(each)))
            record->visibility = each;
    JSON_EACH (tag, json_get(test, "tags"))
        if (same(json_text(tag, ""), "self-reported"))
            record->reported = record->lines;
    return record;
}

/* Summing before rounding lets another tool's three thirds make a whole. */
static points total_of(jv tests, const char *key)
{
    double total = 0;
    JSON_EACH (test, tests)
        total += json_has(test, key) ? jv_number_value(json_get(test, key)) : 0;
    return points_truncate(total);
}

struct results results_read(jv json, const char *where)
{
    struct results results = {.message = json_get_text(json, "output", "")};
    bool scored = json_has(json, "score");
    jv tests = scored && !json_has(json, "tests") ? jv_null()
                                                  : json_need(json, "tests", JV_KIND_ARRAY, where);
    JSON_EACH (test, tests) {
        char *place = format("%s: test %zu", where, results.records.count + 1);
        list_add(&results.records, record_of(test, place));
        free(place);
    }
    results.score = scored ? points_need(json, "score", where) : total_of(tests, "score");
    results.max_score = total_of(tests, "max_score");
    return results;
}

void results_require_whole(jv json, const char *where)
{
    points_need(json, "score", where);
    json_need(json, "tests", JV_KIND_ARRAY, where);
}

static double number_or_nan(jv value)
{
    return json_is(value, JV_KIND_NUMBER) ? jv_number_value(value) : NAN;
}

static jv find_test(jv json, const char *step, const char *title)
{
    JSON_EACH (test, json_get(json, "tests")) {
        const char *id = json_get_text(json_get(test, "extra_data"), "step", NULL);
        const char *name = json_get_text(test, "name", "");
        if (id ? same(id, step) : same(name, title) || same(name, step))
            return test;
    }
    return jv_null();
}

struct claim results_claim(jv json, const char *step, const char *title)
{
    jv test = find_test(json, step, title), extra = json_get(test, "extra_data");
    return (struct claim){.readable = json_has(json, "tests"),
                          .listed = !json_is(test, JV_KIND_NULL),
                          .failed = same(json_get_text(test, "status", ""), "failed"),
                          .not_started =
                              same(json_get_text(extra, "status", ""), status_name(NOT_STARTED)),
                          .has_max_score = json_has(test, "max_score"),
                          .score = number_or_nan(json_get(test, "score")),
                          .max_score = number_or_nan(json_get(test, "max_score")),
                          .output = json_get_text(test, "output", ""),
                          .inputs = json_get(extra, "inputs"),
                          .outputs = json_get(extra, "outputs"),
                          .row = test};
}

const char *results_lab(jv json)
{
    return json_get_text(json_get(json, "extra_data"), "lab", NULL);
}
