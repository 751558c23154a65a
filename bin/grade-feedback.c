#include "base/archive.h"
#include "class/handback.h"
#include "platform/moodle.h"

static const char help[] =
    "usage: grade-feedback -o FILE [--worksheet FILE] [FOLDER]\n"
    "       grade-feedback -o FILE --fill FILE [--column NAME] [--match NAME] [FOLDER]\n"
    "\n"
    "Packs the feedback of a regrade (default: regrade/) in the zip that Canvas or Moodle takes\n"
    "back. Whoever gets none is reported.\n"
    "\n"
    "  -o FILE           where to write; - is standard output\n"
    "  --worksheet FILE  the assignment's grading worksheet, which Moodle's zip needs\n"
    "  --fill FILE       write this worksheet instead, with the feedback added to its comments\n"
    "  --column NAME     the comments' heading (default: Feedback comments)\n"
    "  --match NAME      the heading over the students' ids (default: by the kind of download)\n";

int main(int argc, char **argv)
{
    const char *path = NULL, *fill = NULL, *column = MOODLE_COMMENT_HEADING, *match = NULL;
    const char *numbers = NULL;
    struct list operands =
        options_operands(argv, help,
                         OPTIONS({"-o", .value = &path}, {"--worksheet", .value = &numbers},
                                 {"--fill", .value = &fill}, {"--column", .value = &column},
                                 {"--match", .value = &match}));
    if (!path || operands.count > 1)
        usage_error("name the output with -o, and one regrade's folder");
    if (!fill && (match || !same(column, MOODLE_COMMENT_HEADING)))
        usage_error("--column and --match go with --fill");
    if (fill && numbers)
        usage_error("give --worksheet for a zip, or --fill for comments");

    struct book book = book_read(operands.count ? operands.items[0] : "regrade");
    struct gradebook worksheet;
    if (fill || numbers)
        worksheet = gradebook_read(fill ? fill : numbers, fill ? column : NULL, NULL, NULL);
    if (fill)
        table_write(path, handback_comments(&book, &worksheet, match));
    else
        archive_write(path, handback_files(&book, numbers ? &worksheet : NULL));
    return 0;
}
