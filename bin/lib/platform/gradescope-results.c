#include "platform/gradescope-results.h"
#include "score/report.h"

enum { RESULTS_FORMAT = 1 };

static jv extra_data_of(const struct record *record)
{
    bool claimed = json_is(record->claimed, JV_KIND_NUMBER);
    return JSON_OBJECT(
        {"step", jv_string(record->step)}, {"status", jv_string(status_name(record->status))},
        {"inputs", jv_copy(record->inputs)}, {"outputs", jv_copy(record->outputs)},
        {"claimed_score", ONLY_IF(claimed, jv_copy(record->claimed))},
        {"rerun_score", ONLY_IF(claimed, points_json(record->score))},
        {"points", ONLY_IF(record->status == BY_HAND, points_json(record->max_score))},
        {"mark", ONLY_IF(record->mark.given, mark_to_json(record->mark))});
}

static jv test_of(const struct record *record, struct check row, jv extra)
{
    enum visibility visibility =
        row.visibility > record->visibility ? row.visibility : record->visibility;
    bool scored = record->status != BY_HAND;
    return JSON_OBJECT(
        {"name", jv_string(row.name)}, {"score", ONLY_IF(scored, points_json(row.score))},
        {"max_score", ONLY_IF(scored, points_json(row.max_score))},
        {"status", ONLY_IF(scored, jv_string(row.passed ? "passed" : "failed"))},
        {"output", jv_string(row.note)}, {"output_format", jv_string("text")},
        {"visibility", jv_string(visibility_name(visibility))},
        {"number", ONLY_IF(row.number, jv_string(row.number))},
        {"tags", ONLY_IF(row.tags.count, json_from_list(row.tags))}, {"extra_data", extra});
}

static bool has_row_for_each_check(const struct record *record)
{
    FOR_EACH (struct check, check, record->checks)
        if (check->own_row && !record->mark.given)
            return true;
    return false;
}

/* The first row also says what a step's own row would. Student code may have printed the notes
 * during any check, so they are shown with the last. */
static void add_rows_of_checks(jv *tests, const struct record *record)
{
    jv extra = extra_data_of(record);
    json_set_text(&extra, "title", record->title);
    json_set(&extra, "points", points_json(record->max_score));
    FOR_EACH (struct check, check, record->checks) {
        json_set_text(&extra, "part", "check");
        json_append(tests, test_of(record, *check, extra));
        extra = JSON_OBJECT({"step", jv_string(record->step)});
    }
    const char *notes = list_join(record->notes, "\n");
    struct check row = {format("%s: notes", record->title),
                        excerpt_of(notes, strlen(notes), FEEDBACK_LIMIT), .passed = true,
                        .visibility = record_most_secret(record)};
    json_set_text(&extra, "part", "notes");
    if (*notes)
        json_append(tests, test_of(record, row, extra));
}

static void add_rows(jv *tests, const struct record *record)
{
    if (has_row_for_each_check(record)) {
        add_rows_of_checks(tests, record);
        return;
    }
    struct check row = {record->title,
                        record_lines(record),
                        record->score,
                        record->max_score,
                        record_passed(record),
                        .tags = LIST(record->reported                 ? "self-reported"
                                     : record_trusts_a_report(record) ? TRUSTED_TAG
                                                                      : NULL)};
    json_append(tests, test_of(record, row, extra_data_of(record)));
}

jv results_from_records(struct list records, const char *lab, const char *message)
{
    jv tests = jv_array(), leaderboard = jv_array();
    points score = 0;
    FOR_EACH (struct record, record, records) {
        score += record->score;
        if (record_is_reported(record))
            add_rows(&tests, record);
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
    for (enum status each = GRADED; each <= BY_HAND; each++)
        if (same(json_get_text(extra, "status", ""), status_name(each)))
            record->status = each;
    if (record->status == BY_HAND)
        record->max_score = points_need(extra, "points", where);
    record->mark = mark_from_json(json_get(extra, "mark"), where);
    visibility_find(json_get_text(test, "visibility", ""), &record->visibility);
    JSON_EACH (tag, json_get(test, "tags"))
        if (same(json_text(tag, ""), "self-reported"))
            record->reported = record->lines;
    return record;
}

static const char *part_of(jv test)
{
    return json_get_text(json_get(test, "extra_data"), "part", NULL);
}

/* Turns the rows of a step's checks back into one record, the last of RECORDS. */
static void add_part(struct list *records, jv test, const char *where)
{
    jv extra = json_get(test, "extra_data");
    struct record *row = record_of(test, where),
                  *whole = records->count ? records->items[records->count - 1] : NULL;
    if (!whole || whole->lines || !same(whole->step, row->step)) {
        whole = record_new(row->step, json_get_text(extra, "title", ""),
                           points_need(extra, "points", where));
        whole->claimed = jv_copy(row->claimed);
        list_add(records, whole);
    }
    struct check *check = NEW(struct check, excerpt_line(row->title), row->lines, row->score,
                              row->max_score, row->passed, true, row->visibility);
    if (same(part_of(test), "notes"))
        list_add(&whole->notes, row->lines);
    else
        record_add(whole, check);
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
    int number = 0;
    JSON_EACH (test, tests) {
        char *place = format("%s: test %d", where, ++number);
        if (part_of(test))
            add_part(&results.records, test, place);
        else
            list_add(&results.records, record_of(test, place));
        free(place);
    }
    results.score = scored ? points_need(json, "score", where) : total_of(tests, "score");
    results.max_score = total_of(tests, "max_score");
    /* Extra credit is in the checks' maxima, but not in the step's. */
    FOR_EACH (struct record, record, results.records) {
        FOR_EACH (struct check, check, record->checks)
            results.max_score -= check->max_score;
        results.max_score += record->lines ? 0 : record->max_score;
    }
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

/* FIRST and the other rows of its step's checks, as one. */
static jv joined(jv json, jv first, const char *step)
{
    jv whole = jv_copy(first);
    struct text lines = text_of("");
    double score = 0;
    JSON_EACH (test, json_get(json, "tests")) {
        if (!same(json_get_text(json_get(test, "extra_data"), "step", ""), step))
            continue;
        bool failed = same(json_get_text(test, "status", ""), "failed");
        score += number_or_nan(json_get(test, "score"));
        text_printf(&lines, "%s %s\n", failed ? "✗" : "✓", json_get_text(test, "name", ""));
        if (failed)
            json_set_text(&whole, "status", "failed");
    }
    json_set(&whole, "score", jv_number(score));
    json_set(&whole, "max_score", jv_copy(json_get(json_get(first, "extra_data"), "points")));
    json_set_text(&whole, "output", lines.data);
    return whole;
}

struct claim results_claim(jv json, const char *step, const char *title)
{
    jv test = find_test(json, step, title), extra = json_get(test, "extra_data");
    if (part_of(test))
        test = joined(json, test, step);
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
