#include "class/fill.h"
#include "class/term.h"
#include "platform/moodle.h"

static const char help[] =
    "usage: grade-book [-o FILE] [FOLDER]...\n"
    "       grade-book [-o FILE] --format canvas [--column NAME] [FOLDER]\n"
    "       grade-book [-o FILE] --fill FILE [--column NAME] [--match NAME] [FOLDER]\n"
    "\n"
    "Prints a regrade (default: regrade/) as CSV, one row a student; or several, one column a\n"
    "lab. A missing total is never a zero, and never clears a grade in Canvas or Moodle.\n"
    "\n"
    "  -o FILE          write there instead\n"
    "  --format canvas  a sheet for Canvas to import\n"
    "  --fill FILE      a Canvas gradebook or Moodle grading worksheet, printed with the totals\n"
    "                   in it and nothing else changed. Who did not match is reported\n"
    "  --column NAME    the totals' heading (default: the lab's name, or a worksheet's Grade)\n"
    "  --match NAME     the heading over the students' ids (default: by the kind of download)\n";

int main(int argc, char **argv)
{
    const char *path = "-", *kind = NULL, *fill = NULL, *column = NULL, *match = NULL;
    struct list folders = options_operands(
        argv, help,
        OPTIONS({"-o", .value = &path}, {"--format", .value = &kind}, {"--fill", .value = &fill},
                {"--column", .value = &column}, {"--match", .value = &match}));
    if (folders.count > 1 && (kind || fill))
        usage_error("--format and --fill take one regrade's folder");
    if (kind && (fill || !same(kind, "canvas")))
        usage_error(fill ? "give --format or --fill, not both" : "the only --format is canvas");
    if (!fill && (match || (column && !kind)))
        usage_error("--match goes with --fill, and --column with --fill or --format");
    if (folders.count > 1) {
        table_write(path, term_sheet(folders));
        return 0;
    }

    struct book book = book_read(folders.count ? folders.items[0] : "regrade");
    if (fill) {
        struct gradebook gradebook =
            gradebook_read(fill, column, book.regrade.lab, MOODLE_GRADE_HEADING);
        table_write(path, fill_totals(&book, &gradebook, match));
    } else {
        table_write(path, kind ? book_canvas_sheet(&book, column ? column : book.regrade.lab)
                               : book_sheet(&book));
    }
    return 0;
}
