#include "checkers/compare/compare.h"
#include "run/student.h"

static const char help[] =
    "usage: grade-diff [OPTION]... EXPECTED ACTUAL\n"
    "\n"
    "Says where ACTUAL first differs from EXPECTED. One of them may be - for standard input.\n"
    "Line ends, blanks at the end of a line, a byte-order mark and empty lines at the end do\n"
    "not count.\n"
    "\n" COMPARISON_HELP
    "  --fraction       print the fraction of lines that match, and the difference on\n"
    "                   standard error\n"
    "\n"
    "Exits 0 if they are the same, and 1 if not.\n";

int main(int argc, char **argv)
{
    struct comparison how = {0};
    struct list operands = options_operands(argv, help, OPTIONS(COMPARISON_OPTIONS(how)));
    if (operands.count != 2 || (same(operands.items[0], "-") && same(operands.items[1], "-")))
        usage_error("name the expected file and the actual one");
    comparison_validate(&how);
    const char *expected = operands.items[0], *actual = operands.items[1];

    struct verdict verdict = {format("%s was not written, or cannot be read", path_base(actual)),
                              0};
    if ((is_file(actual) && access(actual, R_OK) == 0) || !is_in_steps_work(actual))
        verdict = compare(&how, (struct source){expected}, (struct source){actual});
    if (how.fraction)
        printf("%.15g\n", verdict.fraction);
    if (verdict.difference)
        fprintf(how.fraction ? stderr : stdout, "%s\n", verdict.difference);
    return verdict.difference != NULL;
}
