#include "class/fill.h"
#include "base/excerpt.h"
#include "platform/canvas.h"

static bool reads_as(const char *cell, points value)
{
    double number;
    return number_parse(replaced(cell, ",", "."), &number) && number == (double)value / POINT;
}

static void check_maximum(const struct gradebook *gradebook, const char *heading, points total)
{
    const char *maximum = gradebook_maximum(gradebook);
    if (same(maximum, CANVAS_READ_ONLY))
        gradebook_refuse(gradebook, format("has \"%s\" as read only. Name another", heading));
    if (*maximum && !reads_as(maximum, total))
        say("\"%s\" is out of %s, but the lab is out of %s. The totals are not scaled", heading,
            excerpt_line(maximum), points_text(total));
}

static const char *reason_to_keep(const struct grade *grade, const char *present)
{
    if (grade->total == NO_MARK)
        return format("has no total (%s)", mark_status_name(grade->status));
    return strcasecmp(present, CANVAS_EXCUSED) == 0 ? "is excused" : NULL;
}

struct text fill_gradebook(const struct book *book, const struct gradebook *gradebook,
                           const char *id_heading)
{
    const char *heading = excerpt_line(table_cell(gradebook->headings, gradebook->column));
    const char **cells = allocate(gradebook->table.rows.count * sizeof *cells);
    const char mark[] = {gradebook_decimal_mark(gradebook), '\0'};
    struct matching matching = match_rows(book, gradebook, id_heading);
    size_t fitting = 0, filled = 0, changed = 0;
    check_maximum(gradebook, heading, book->regrade.total);
    for (size_t i = 0; i < book->grades.count; i++) {
        const struct grade *grade = book->grades.items[i];
        struct match match = matching.matches[i];
        const char *present = gradebook_cell(gradebook, match.row, gradebook->column);
        const char *reason = match.problem ? match.problem : reason_to_keep(grade, present);
        fitting += !match.problem;
        if (reason) {
            say("not filled in: %s %s", grade_label(grade), reason);
            continue;
        }
        cells[match.row] = replaced(points_text(grade->total), ".", mark);
        filled++;
        changed += *present && !reads_as(present, grade->total);
    }
    if (!fitting)
        die("nobody in the regrade matches a row of %s. Check that it is this assignment's, or "
            "name the column that holds the download's ids with --match",
            gradebook->label);
    FOR_EACH (char, row, matching.unclaimed)
        say("no submission: %s", row);
    say("filled in %zu of %zu under \"%s\"; %zu replaced a different grade", filled,
        book->grades.count, heading, changed);
    return table_with_column(&gradebook->table, gradebook->column, cells);
}
