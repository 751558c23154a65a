#include "class/fill.h"
#include "platform/canvas.h"
#include "platform/moodle.h"

struct column {
    const struct gradebook *gradebook;
    const char *heading;
    bool is_worksheet;
    points maximum;  /* NO_SCORE if the sheet does not say */
    size_t unlocked; /* the column in which a worksheet says whether a grade can be changed */
};

static points points_in(const char *cell)
{
    double number;
    bool is_number = number_parse(replaced(cell, ",", "."), &number);
    return is_number && fabs(number) <= MOST_POINTS ? points_round(number) : NO_SCORE;
}

static struct column column_of(const struct book *book, const struct gradebook *gradebook)
{
    bool is_worksheet =
        gradebook_is_worksheet(gradebook, same(book->regrade.roster.layout, moodle.name));
    const char *maximum = gradebook_maximum(gradebook, is_worksheet);
    struct column column = {
        gradebook, excerpt_line(table_cell(gradebook->headings, gradebook->column)), is_worksheet,
        points_in(maximum), gradebook_find(gradebook, MOODLE_UNLOCKED_HEADING)};
    if (same(maximum, CANVAS_READ_ONLY))
        gradebook_refuse(gradebook,
                         format("has \"%s\" as read only. Name another", column.heading));
    /* A scale stands in the maximum's place, with a line for each of its grades. */
    if (is_worksheet &&
        (strchr(maximum, '\n') || gradebook_find(gradebook, MOODLE_SCALE_HEADING) != NO_COLUMN))
        die("%s is graded on a scale, so Moodle would skip every total. Set the assignment's "
            "grade to points, and download the worksheet again",
            gradebook->label);
    if (column.maximum != NO_SCORE && column.maximum != book->regrade.total)
        say("\"%s\" is out of %s, but the lab is out of %s. The totals are not scaled",
            column.heading, excerpt_line(maximum), points_text(book->regrade.total));
    return column;
}

static const char *reason_to_keep(const struct column *column, const struct match *match)
{
    const struct gradebook *gradebook = column->gradebook;
    if (match->grade->total == NO_SCORE)
        return format("has no total (%s)", score_status_name(match->grade->status));
    if (strcasecmp(gradebook_cell(gradebook, match->row, column->unlocked), "No") == 0)
        return "has a grade that is locked in Moodle";
    const char *present = gradebook_cell(gradebook, match->row, gradebook->column);
    return strcasecmp(present, CANVAS_EXCUSED) == 0 ? "is excused" : NULL;
}

/* Moodle skips a grade that is out of range, and does not say whose. */
static points within_range(const struct column *column, const struct grade *grade, points whole)
{
    bool above = column->maximum != NO_SCORE && grade->total > column->maximum;
    if (!column->is_worksheet || (!above && grade->total >= 0))
        return grade->total;
    if (above && column->maximum < whole)
        die("%s has %s, which Moodle would skip. Set the assignment's maximum grade to %s, and "
            "download the worksheet again",
            person_label(grade->person), points_text(grade->total), points_text(whole));
    points nearest = above ? column->maximum : 0;
    say("%s has %s, and gets %s, the nearest that Moodle takes", person_label(grade->person),
        points_text(grade->total), points_text(nearest));
    return nearest;
}

struct text fill_totals(const struct book *book, const struct gradebook *gradebook,
                        const char *id_heading)
{
    const char **cells = allocate(gradebook->table.rows.count * sizeof *cells);
    const char mark[] = {gradebook_decimal_mark(gradebook), '\0'};
    struct list matches = match_rows(book, gradebook, id_heading);
    struct column column = column_of(book, gradebook);
    size_t filled = 0, changed = 0;
    const struct grade *last = NULL; /* a group's has several rows */
    FOR_EACH (struct match, match, matches) {
        const char *present = gradebook_cell(gradebook, match->row, gradebook->column);
        const char *reason = reason_to_keep(&column, match);
        if (reason) {
            say("not filled in: %s %s", person_label(match->grade->person), reason);
            continue;
        }
        points total = within_range(&column, match->grade, book->regrade.total);
        cells[match->row] = replaced(points_text(total), ".", mark);
        filled += match->grade != last;
        last = match->grade;
        if (column.is_worksheet && total == 0 && points_in(present) != 0)
            say("row %zu (%s) has 0, which some releases of Moodle skip. Look for it after the "
                "import",
                match->row + 1, person_label(match->grade->person));
        changed += *present && points_in(present) != total;
    }
    say("filled in %zu of %zu under \"%s\"; %zu replaced a different grade", filled,
        book->grades.count, column.heading, changed);
    return table_with_column(&gradebook->table, gradebook->column, cells);
}
