#include "base/region.h"
#include "notebook/source.h"

static const char help[] =
    "usage: grade-redact [FILE]\n"
    "\n"
    "Turns a solution, from FILE or standard input, into its template on standard output.\n"
    "The markers are comments in any style, each on a line of its own:\n"
    "\n"
    "    # BEGIN SOLUTION\n"
    "    return a + b\n"
    "    # STUB: return 0\n"
    "    # END SOLUTION\n"
    "\n"
    "A block gives way to its STUB: lines, or to a TODO comment if it has none.\n"
    "A notebook also loses its hidden tests, mark schemes and outputs.\n";

int main(int argc, char **argv)
{
    struct list operands = options_operands(argv, help, NULL);
    if (operands.count > 1)
        usage_error("name one file");
    const char *path = operands.count ? operands.items[0] : "-";
    struct text solution = file_read(path);
    if (strlen(solution.data) != solution.size)
        die("%s holds NUL bytes, so its markers cannot be read. Save it as UTF-8",
            file_label(path));
    const char *problem;
    struct notebook *notebook = notebook_parse(solution, &problem);
    if (!notebook && is_notebook_name(path))
        die("%s %s", path, problem);
    struct redaction made = notebook
                                ? (struct redaction){notebook_template(notebook, file_label(path)),
                                                     .blocks = notebook_is_marked(notebook)}
                                : redact(solution, SOLUTIONS, file_label(path));
    if (!made.blocks)
        say("%s has no BEGIN SOLUTION marker, so nothing was taken out", file_label(path));
    fputs(text_string(&made.template), stdout);
    return 0;
}
