#include "score/render.h"

static const char *colour_of(const char *line)
{
    if (starts_with(line, "✓"))
        return "32";
    if (starts_with(line, "✗") || starts_with(line, "!"))
        return "31";
    return starts_with(line, "~") ? "33" : NULL;
}

static const char *score_of(const struct row *row)
{
    return row->record->status == BY_HAND ? "-" : points_text(row->record->score);
}

static struct text text_of_report(const struct report *report, bool with_total, bool in_colour)
{
    struct text out = text_of("");
    FOR_EACH (char, message, report->messages)
        text_printf(&out, "%s\n", message);
    FOR_EACH (struct row, row, report->rows) {
        text_printf(&out, "%s: %s/%s%s\n", row->title, score_of(row),
                    points_text(row->record->max_score),
                    row->remark ? format(" (%s)", row->remark) : "");
        struct list lines = list_split(row->lines, "\n");
        FOR_EACH (char, line, lines) {
            const char *colour = in_colour ? colour_of(line) : NULL;
            text_printf(&out, "  %s\n", colour ? format("\033[%sm%s\033[0m", colour, line) : line);
        }
        list_free(&lines);
    }
    if (with_total)
        text_printf(&out, "TOTAL %s/%s\n", points_text(report->score),
                    points_text(report->max_score));
    return out;
}

struct text render_plain(const struct report *report)
{
    return text_of_report(report, true, false);
}

void render_text(const struct report *report, bool with_total)
{
    bool in_colour = isatty(STDOUT_FILENO) && !variable_or("NO_COLOR", NULL);
    /* A single write keeps steps that finish together under make -j from interleaving. */
    setvbuf(stdout, NULL, _IONBF, 0);
    fputs(text_of_report(report, with_total, in_colour).data, stdout);
}

static char *inline_markdown(const char *text)
{
    struct text out = text_of("");
    for (; *text; text++) {
        if (strchr("<>&", *text))
            text_put(&out, *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;");
        else
            text_printf(&out, "%s%c", strchr("\\`*_[]|#~!@$", *text) ? "\\" : "", *text);
    }
    return out.data;
}

/* The fence is longer than any run of backticks inside, so nothing in TEXT can close it. */
static void print_fenced(const char *text)
{
    struct text fence = text_of("```");
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        while (fence.size <= strspn(at, "`"))
            text_put(&fence, "`");
    printf("\n%stext\n%s\n%s\n", fence.data, text, fence.data);
}

void render_markdown(const struct report *report)
{
    printf("| Step | Score |\n|---|--:|\n");
    FOR_EACH (struct row, row, report->rows)
        printf("| %s | %s/%s |\n", inline_markdown(row->title), score_of(row),
               points_text(row->record->max_score));
    printf("| **TOTAL** | **%s/%s** |\n", points_text(report->score),
           points_text(report->max_score));
    FOR_EACH (char, message, report->messages)
        print_fenced(message);
    FOR_EACH (struct row, row, report->rows) {
        if (*row->lines) {
            printf("\n### %s\n", inline_markdown(row->title));
            print_fenced(row->lines);
        }
    }
}
