#include "base/options.h"
#include "class/fill.h"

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

int main(int argc, char **argv)
{
    const char *path = NULL, *kind = NULL, *fill = NULL, *column = NULL, *match = NULL;
    struct list operands = options_operands(argv, help,
                                            (struct option[]){{"-o", .value = &path},
                                                              {"--format", .value = &kind},
                                                              {"--fill", .value = &fill},
                                                              {"--column", .value = &column},
                                                              {"--match", .value = &match},
                                                              {0}});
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
