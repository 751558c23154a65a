#include "score/report.h"

static void add_check_line(struct text *lines, const struct check *check)
{
    const char *mark = check->passed ? "✓" : check->score ? "~" : "✗";
    text_printf(lines, "%s (%s/%s) %s", mark, points_text(check->score),
                points_text(check->max_score), check->name);
    if (check->visibility != VISIBLE)
        text_printf(lines, " [%s]", visibility_name(check->visibility));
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
    if (record->mark.given)
        text_printf(&lines, "✎ (%s/%s) %s\n", points_text(record->score),
                    points_text(record->max_score), mark_line(record->mark));
    else if (record->status == BY_HAND)
        text_printf(&lines, "· marked by hand — %s\n",
                    *record->reason ? record->reason
                                    : format("its %s point(s) are not in this total",
                                             points_text(record->max_score)));
    else if (record->status != GRADED)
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
    if (record->lines)
        return excerpt_of(record->lines, strlen(record->lines), 2 * FEEDBACK_LIMIT);
    if (record->reported && *record->reported && !record->mark.given)
        return excerpt_of(record->reported, strlen(record->reported), FEEDBACK_LIMIT);
    struct text lines = lines_of(record, true);
    if (lines.size > FEEDBACK_LIMIT)
        lines = lines_of(record, false);
    return excerpt_of(text_string(&lines), lines.size, FEEDBACK_LIMIT);
}

static struct row *add_row(struct report *report, const struct record *record)
{
    struct row *row =
        NEW(struct row, excerpt_line(record->title), record_lines(record), .record = record);
    list_add(&report->rows, row);
    return row;
}

struct row *report_add_record(struct report *report, const struct record *record)
{
    if (!record_is_reported(record))
        return NULL;
    report->score += record->score;
    report->max_score += record->status == BY_HAND ? 0 : record->max_score;
    return add_row(report, record);
}

void report_add_results(struct report *report, struct results results)
{
    char *message = excerpt_of(results.message, strlen(results.message), 2 * FEEDBACK_LIMIT);
    FOR_EACH (struct record, record, results.records)
        add_row(report, record);
    report->score += results.score;
    report->max_score += results.max_score;
    if (*message)
        list_add(&report->messages, message);
}

void report_free(struct report *report)
{
    FOR_EACH (struct row, row, report->rows)
        free((void *)row->lines);
    list_free(&report->rows);
}
