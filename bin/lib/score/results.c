#include "score/results.h"
#include "base/excerpt.h"

#include <stdlib.h>
#include <string.h>

/* Gradescope cuts an output at 100,000 characters, which would lose its end. */
enum { OUTPUT_LIMIT = 90000 };

static void add_check_line(struct text *lines, const struct check *check)
{
    const char *mark = check->passed ? "✓" : check->score ? "~" : "✗";
    text_printf(lines, "%s (%s/%s) %s", mark, points_text(check->score),
                points_text(check->max_score), check->name);
    if (!check->passed && *check->note)
        text_printf(lines, " — %s", replaced(check->note, "\n", "\n    "));
    text_put(lines, "\n");
}

static struct text lines_of(const struct record *record, bool with_passed)
{
    static const char *const states[] = {[NOT_STARTED] = "not started",
                                         [BROKEN] = "not graded",
                                         [NOT_RUN] = "not run",
                                         [ON_SERVER] = "graded on the server"};
    struct text lines = {0};
    if (record->status != GRADED)
        text_printf(&lines, "%s (0/%s) %s%s%s\n", record->status == BROKEN ? "!" : "·",
                    points_text(record->max_score), states[record->status],
                    *record->reason ? " — " : "", replaced(record->reason, "\n", "\n    "));
    if (record->status == BROKEN)
        text_put(&lines, "    This is a fault of the lab or the machine, not of your work.\n");
    FOR_EACH (struct check, check, record->checks)
        if (with_passed || !check->passed)
            add_check_line(&lines, check);
    if (!with_passed)
        text_put(&lines, "  The checks that passed are left out.\n");
    FOR_EACH (char, note, record->notes)
        text_printf(&lines, "  %s\n", replaced(note, "\n", "\n    "));
    return lines;
}

char *record_lines(const struct record *record)
{
    if (record->reported && *record->reported)
        return excerpt_of(record->reported, strlen(record->reported), OUTPUT_LIMIT);
    struct text lines = lines_of(record, true);
    if (lines.size > OUTPUT_LIMIT)
        lines = lines_of(record, false);
    return excerpt_of(text_string(&lines), lines.size, OUTPUT_LIMIT);
}

static jv test_of(const struct record *record)
{
    jv test = jv_object(), extra = jv_object();
    json_set_text(&test, "name", record->title);
    json_set(&test, "score", points_json(record->score));
    json_set(&test, "max_score", points_json(record->max_score));
    json_set_text(&test, "status", record_passed(record) ? "passed" : "failed");
    json_set_text(&test, "output", record_lines(record));
    json_set_text(&test, "output_format", "text");
    json_set_text(&test, "visibility", visibility_name(record->visibility));
    if (record->reported)
        json_set(&test, "tags", json_from_list(LIST("self-reported")));
    json_set_text(&extra, "step", record->step);
    json_set_text(&extra, "status", status_name(record->status));
    json_set(&extra, "inputs", record->inputs);
    json_set(&extra, "outputs", record->outputs);
    if (json_is(record->claimed, JV_KIND_NUMBER)) {
        json_set(&extra, "claimed_score", record->claimed);
        json_set(&extra, "rerun_score", points_json(record->score));
    }
    json_set(&test, "extra_data", extra);
    return test;
}

jv results_from_records(struct list records, const char *lab, const char *message)
{
    jv results = jv_object(), tests = jv_array(), leaderboard = jv_array(), extra = jv_object();
    points score = 0;
    FOR_EACH (struct record, record, records) {
        score += record->score;
        if (record_is_reported(record))
            json_append(&tests, test_of(record));
        /* Gradescope shows the leaderboard to everyone at once. */
        if (record->visibility == VISIBLE)
            leaderboard = jv_array_concat(leaderboard, jv_copy(record->leaderboard));
    }
    json_set(&results, "score", points_json(score));
    if (*message)
        json_set_text(&results, "output", excerpt_of(message, strlen(message), OUTPUT_LIMIT));
    json_set_text(&results, "output_format", "text");
    json_set_text(&results, "stdout_visibility", "hidden");
    json_set(&results, "tests", tests);
    if (json_count(leaderboard))
        json_set(&results, "leaderboard", leaderboard);
    json_set(&extra, "format", jv_number(RESULTS_FORMAT));
    if (*lab)
        json_set_text(&extra, "lab", lab);
    json_set(&results, "extra_data", extra);
    return results;
}

static struct row *add_row(struct report *report, struct row row)
{
    struct row *added = allocate(sizeof *added);
    *added = row;
    added->title = excerpt_line(row.title);
    list_add(&report->rows, added);
    report->score += row.score;
    report->max_score += row.max_score;
    return added;
}

struct row *report_add_record(struct report *report, const struct record *record)
{
    if (!record_is_reported(record))
        return NULL;
    return add_row(report, (struct row){.title = record->title,
                                        .lines = record_lines(record),
                                        .score = record->score,
                                        .max_score = record->max_score,
                                        .passed = record_passed(record),
                                        .broken = record->status == BROKEN,
                                        .record = record});
}

static char *output_of(jv holder)
{
    const char *output = json_get_text(holder, "output", "");
    return excerpt_of(output, strlen(output), 2 * OUTPUT_LIMIT);
}

static void add_test(struct report *report, jv test, const char *where)
{
    if (!json_is(test, JV_KIND_OBJECT))
        die("%s: expected a JSON object", where);
    struct row row = {.title = json_get_text(test, "name", "unnamed test"),
                      .lines = output_of(test)};
    row.score = json_has(test, "score") ? points_need(test, "score", where) : 0;
    row.max_score = json_has(test, "max_score") ? points_need(test, "max_score", where) : 0;
    row.passed = json_has(test, "status") ? same(json_get_text(test, "status", ""), "passed")
                                          : row.score >= row.max_score;
    row.broken = same(json_get_text(json_get(test, "extra_data"), "status", ""), "error");
    add_row(report, row);
}

/* Summed before rounding, so that another tool's three thirds make a whole. */
static points total_of(jv tests, const char *key)
{
    double total = 0;
    JSON_EACH (test, tests)
        total += json_has(test, key) ? jv_number_value(json_get(test, key)) : 0;
    return points_truncate(total);
}

void report_add_results(struct report *report, jv results, const char *where)
{
    struct report before = *report;
    int number = 0;
    bool scored = json_has(results, "score");
    jv tests = scored && !json_has(results, "tests")
                   ? jv_array()
                   : json_need(results, "tests", JV_KIND_ARRAY, where);
    JSON_EACH (test, tests)
        add_test(report, test, format("%s: test %d", where, ++number));
    report->score =
        before.score + (scored ? points_need(results, "score", where) : total_of(tests, "score"));
    report->max_score = before.max_score + total_of(tests, "max_score");
    if (*output_of(results))
        list_add(&report->messages, output_of(results));
}

void report_free(struct report *report)
{
    FOR_EACH (struct row, row, report->rows)
        free((void *)row->lines);
    list_free(&report->rows);
}
