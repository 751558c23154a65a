#include "platform/gradescope-results.h"
#include "score/junit.h"
#include "score/render.h"

static const char help[] =
    "usage: grade-show [--format text|markdown|junit] [--min POINTS] [FILE]...\n"
    "\n"
    "Shows records or Gradescope results, from the files or standard input.\n"
    "\n"
    "  --format FORMAT   text (the default; NO_COLOR is obeyed), markdown or junit\n"
    "  --min POINTS      exit 1 if the total is below this\n";

static void add_file(struct report *report, const char *path)
{
    jv values = json_load_all(path);
    int number = 0;
    JSON_EACH (value, values) {
        const char *where = json_place(path, values, ++number);
        if (is_results(value))
            report_add_results(report, results_read(value, where));
        else
            report_add_record(report, record_from_json(value, where));
    }
}

int main(int argc, char **argv)
{
    const char *style = "text", *least = NULL;
    struct report report = {0};
    struct list paths = options_operands(
        argv, help, OPTIONS({"--format", .value = &style}, {"--min", .value = &least}));
    points minimum = least ? points_parse(least, "--min") : 0;
    if (!list_has(LIST("text", "markdown", "junit"), style))
        usage_error(format("there is no format named %s", style));
    if (!paths.count)
        paths = LIST("-");
    FOR_EACH (char, path, paths)
        add_file(&report, path);

    if (same(style, "text"))
        render_text(&report, true);
    else if (same(style, "markdown"))
        render_markdown(&report);
    else
        junit_print(&report);
    if (!least || report.score >= minimum)
        return 0;
    say("the total, %s, is below --min %s", points_text(report.score), least);
    return 1;
}
