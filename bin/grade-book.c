#include "class/match.h"
#include "platform/canvas.h"

static const char help[] =
    "usage: grade-book [-o FILE] [--format canvas [--column NAME]] [FOLDER]\n"
    "       grade-book [-o FILE] --fill FILE [--column NAME] [--match NAME] [FOLDER]\n"
    "\n"
    "Prints a regrade (default: regrade/) as CSV, one row a student. A fault or an unfinished\n"
    "regrade is never a zero: it gives an empty cell, and --fill leaves that cell alone.\n"
    "\n"
    "  -o FILE          write there instead\n"
    "  --format canvas  a sheet for Canvas to import\n"
    "  --fill FILE      a Canvas gradebook or Moodle grading worksheet, printed with the totals\n"
    "                   in it and nothing else changed. Who did not match is reported\n"
    "  --column NAME    the totals' heading (default: the lab's name, or a worksheet's Grade)\n"
    "  --match NAME     the heading over the download's ids (default: by the kind of download)\n";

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
    if (grade->total == NO_SCORE)
        return format("has no total (%s)", score_status_name(grade->status));
    return strcasecmp(present, CANVAS_EXCUSED) == 0 ? "is excused" : NULL;
}

/* Reports everyone, on either side, whose cell it leaves as it was. */
static struct text fill_gradebook(const struct book *book, const struct gradebook *gradebook,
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

int main(int argc, char **argv)
{
    const char *path = NULL, *kind = NULL, *fill = NULL, *column = NULL, *match = NULL;
    struct list operands = options_operands(
        argv, help,
        OPTIONS({"-o", .value = &path}, {"--format", .value = &kind}, {"--fill", .value = &fill},
                {"--column", .value = &column}, {"--match", .value = &match}));
    if (operands.count > 1)
        usage_error("name one regrade's folder");
    if (kind && (fill || !same(kind, "canvas")))
        usage_error(fill ? "give --format or --fill, not both" : "the only --format is canvas");
    if (!fill && (match || (column && !kind)))
        usage_error("--match goes with --fill, and --column with --fill or --format");

    struct book book = book_read(operands.count ? operands.items[0] : "regrade");
    struct text sheet;
    if (fill) {
        struct gradebook gradebook = gradebook_read(fill, column, book.regrade.lab);
        sheet = fill_gradebook(&book, &gradebook, match);
    } else if (kind) {
        sheet = book_canvas_sheet(&book, column ? column : book.regrade.lab);
    } else {
        sheet = book_sheet(&book);
    }
    if (path && !same(path, "-"))
        file_replace(path, sheet, false);
    else
        fputs(sheet.data, stdout);
    return 0;
}
