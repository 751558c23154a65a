#include "score/tally.h"

#define LINE_LIMIT (16 * MIB)
#define NOTES_BUDGET (MIB / 2) /* once notes total this, each further one is cut to SHORT_NOTE */
enum { MOST_CHECKS = 100000, MOST_NOTES = 100, MOST_ENTRIES = 100, SHORT_NOTE = 200 };

static char *bounded(struct tally *tally, jv string)
{
    size_t size = json_is(string, JV_KIND_STRING) ? jv_string_length_bytes(jv_copy(string)) : 0;
    /* The limit exceeds NOTE_SIZE, so that a note made of excerpts is not cut a second time. */
    size_t limit = tally->note_bytes < NOTES_BUDGET ? 3 * NOTE_SIZE : SHORT_NOTE;
    char *note = excerpt_of(json_text(string, ""), size, limit);
    FOR_EACH (char, folder, tally->folders) {
        char *shorter = replaced(note, folder, "");
        free(note);
        note = shorter;
    }
    tally->note_bytes += strlen(note);
    return note;
}

static void add_note(struct tally *tally, jv note)
{
    struct list *notes = &tally->record->notes;
    if (notes->count == MOST_NOTES)
        list_add(notes, "[... further notes left out ...]");
    if (notes->count < MOST_NOTES)
        list_add(notes, bounded(tally, note));
}

void tally_note(struct tally *tally, const char *note)
{
    add_note(tally, jv_string(note));
}

/* libjq reads Infinity as the largest double, so size is tested rather than finiteness. */
static bool is_number(jv value, double most)
{
    return json_is(value, JV_KIND_NUMBER) && fabs(jv_number_value(value)) <= most;
}

static const char *take_check(struct tally *tally, jv line)
{
    if (!*json_get_text(line, "name", ""))
        return "a check needs a \"name\" that is text";
    if (!is_number(json_get(line, "score"), MOST_POINTS))
        return "\"score\" must be a finite number";
    if (!is_number(json_get(line, "max_score"), MOST_POINTS))
        return "\"max_score\" must be a finite number";
    double score = jv_number_value(json_get(line, "score"));
    double most = jv_number_value(json_get(line, "max_score"));
    double rounding = most * 1e-14; /* 0.1 * 3 is not quite 0.3 */
    if (score < 0 || most < 0)
        return "\"score\" and \"max_score\" cannot be negative";
    if (score > most + rounding)
        return format("the score %.15g is over its maximum, %.15g", score, most);
    if (tally->record->checks.count == MOST_CHECKS)
        return format("a step may have at most %d checks", MOST_CHECKS);

    /* Rounding the running total, not each part, lets three thirds make a whole. */
    points whole = points_round(tally->offered + most) - points_round(tally->offered);
    tally->offered += most;
    bool full = score >= most - rounding;
    points earned =
        full ? whole : points_fraction(whole, whole ? score * POINT / (double)whole : 0);
    if (!full && whole && earned == whole)
        earned--;
    const char *note = full && most > 0 && !json_has(line, "visibility")
                           ? ""
                           : bounded(tally, json_get(line, "note"));
    struct check *check =
        check_new(excerpt_line(bounded(tally, json_get(line, "name"))), earned, whole, note);
    if (whole == 0 && most > 0)
        check->passed = full;
    else if (whole == 0 && json_has(line, "passed"))
        check->passed = json_get_flag(line, "passed");
    if (whole == 0 && !full)
        tally->weightless_miss = check;
    record_add(tally->record, check);
    return check_read_row(check, line);
}

static const char *take_leaderboard(struct tally *tally, jv line)
{
    jv value = json_get(line, "value");
    const char *order = json_get_text(line, "order", "desc");
    if (!*json_get_text(line, "leaderboard", ""))
        return "\"leaderboard\" must be the column's name";
    if (!is_number(value, 1e300) && !json_is(value, JV_KIND_STRING))
        return "a leaderboard \"value\" must be a finite number or text";
    if (!same(order, "asc") && !same(order, "desc"))
        return "\"order\" must be asc or desc";
    if (json_count(tally->record->leaderboard) == MOST_ENTRIES)
        return format("a step may have at most %d leaderboard values", MOST_ENTRIES);
    jv name = jv_string(excerpt_line(json_get_text(line, "leaderboard", "")));
    jv shown =
        is_number(value, 1e300) ? jv_copy(value) : jv_string(excerpt_line(json_text(value, "")));
    json_append(&tally->record->leaderboard,
                JSON_OBJECT({"name", name}, {"value", shown}, {"order", jv_string(order)}));
    return NULL;
}

static void log_text(struct tally *tally, const char *data, size_t size)
{
    excerpt_add(tally->log, data, size);
    if (tally->echo)
        tally->echo(data, size);
}

static void log_line(struct tally *tally)
{
    log_text(tally, text_string(&tally->line), tally->line.size);
    log_text(tally, "\n", 1);
}

static const char *take_object(struct tally *tally, jv line)
{
    if (json_has(line, "note") && !json_is(json_get(line, "note"), JV_KIND_STRING))
        return "\"note\" must be text";
    if (json_has(line, "leaderboard"))
        return take_leaderboard(tally, line);
    if (json_has(line, "name") || json_has(line, "score") || json_has(line, "max_score"))
        return take_check(tally, line);
    if (json_has(line, "note"))
        add_note(tally, json_get(line, "note"));
    else
        log_line(tally);
    return NULL;
}

static bool meant_as_json(const char *line)
{
    line += starts_with(line, BYTE_ORDER_MARK) ? 3 : 0;
    line += strspn(line, " \t");
    return *line == '{' && line[1 + strspn(line + 1, " \t")] == '"';
}

static void end_line(struct tally *tally)
{
    const char *problem = NULL;
    jv line;
    tally->line_number++;
    if (tally->refusal || !meant_as_json(text_string(&tally->line))) {
        log_line(tally);
    } else if (tally->overlong) {
        problem = format("it is longer than %ld MiB", LINE_LIMIT / MIB);
    } else if (json_parse(tally->line.data, tally->line.size, &line, &problem)) {
        problem = take_object(tally, line);
        jv_free(line);
    } else {
        problem = format("it is not valid JSON (%s)", replaced(problem, "line 1, ", ""));
    }
    if (problem)
        tally->refusal = format("%s, line %ld: %s", tally->source, tally->line_number, problem);
    tally->overlong = false;
    tally->line.size = 0;
    text_put(&tally->line, "");
}

void tally_feed(void *context, const char *data, size_t size)
{
    struct tally *tally = context;
    while (size) {
        const char *newline = memchr(data, '\n', size);
        size_t part = newline ? (size_t)(newline - data) : size;
        if (tally->line.size > NOTE_SIZE && !meant_as_json(tally->line.data)) {
            log_text(tally, tally->line.data, tally->line.size);
            tally->line.size = 0;
            text_put(&tally->line, "…"); /* so that the rest cannot pass for a check */
        }
        tally->overlong |= tally->line.size + part > LINE_LIMIT;
        if (!tally->overlong)
            text_add(&tally->line, data, part);
        if (!newline)
            return;
        end_line(tally);
        data += part + 1;
        size -= part + 1;
    }
}

/* A miss whose share rounded to nothing must still cost full marks, so it is given a thousandth
 * from another check's share. */
static void charge_weightless_miss(struct tally *tally)
{
    FOR_EACH (struct check, check, tally->record->checks) {
        if (tally->weightless_miss && tally->record->score == tally->expected && check->score) {
            check->max_score = --check->score;
            tally->record->score--;
            tally->weightless_miss->max_score = 1;
        }
    }
}

static void check_total(struct tally *tally)
{
    points total = points_round(tally->offered), extra = tally->expected - tally->record->max_score;
    if (!tally->refusal && total != tally->expected)
        tally->refusal = format(
            "step %s declares points = %s%s, but its checks total %s (%s, %ld lines). %s",
            tally->record->step, points_text(tally->record->max_score),
            extra ? format(" and extra = %s", points_text(extra)) : "", points_text(total),
            tally->source, tally->line_number,
            tally->record->checks.count ? "Change one or the other. A check that is skipped must "
                                          "still be printed, as a zero"
                                        : "The checker reported no check: correct what stopped it");
    if (tally->refusal)
        record_void(tally->record, BROKEN, tally->refusal);
    else
        charge_weightless_miss(tally);
}

void tally_finish(struct tally *tally)
{
    if (tally->line.size)
        end_line(tally);
    check_total(tally);
}

void tally_cut(struct tally *tally, const char *reason)
{
    points rest = tally->expected - points_round(tally->offered);
    if (rest >= 0) {
        record_add(tally->record,
                   check_new("The remaining checks finish in time", 0, rest, reason));
        tally->offered += (double)rest / POINT;
    }
    check_total(tally);
}
