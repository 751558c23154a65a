#include "base/file.h"
#include "base/options.h"
#include "class/regrade.h"
#include "sheet.h"

#include <stdio.h>
#include <string.h>

static const char help[] = "usage: grade-book [-o FILE] [FOLDER]\n"
                           "\n"
                           "Prints a regrade (default: regrade/) as CSV, one row a student.\n";

static void add_text(struct text *row, const char *cell)
{
    sheet_add_cell(row, *cell && strchr("=+-@\t\r", *cell) ? format("'%s", cell) : cell, ',');
    text_put(row, ",");
}

static void add_mark(struct text *row, points mark)
{
    text_printf(row, "%s,", mark == NO_MARK ? "" : points_text(mark));
}

int main(int argc, char **argv)
{
    const char *path = NULL;
    struct list operands =
        options_operands(argv, help, (struct option[]){{"-o", .value = &path}, {0}});
    struct regrade regrade = regrade_open(operands.count ? operands.items[0] : "regrade");
    struct text rows = text_of("id,name,");
    FOR_EACH (struct graded_step, step, regrade.steps)
        add_text(&rows, step->name);
    text_put(&rows, "total,status\n");
    FOR_EACH (struct member, member, regrade.roster.members) {
        struct marks marks = marks_read(&regrade, member);
        FOR_EACH (struct person, person, member->people) {
            add_text(&rows, *person->id ? person->id : person->email);
            add_text(&rows, person->name);
            for (size_t i = 0; i < regrade.steps.count; i++)
                add_mark(&rows, marks.steps[i]);
            add_mark(&rows, marks.total);
            text_printf(&rows, "%s\n", mark_status_name(marks.status));
        }
        marks_free(&marks);
    }
    if (path)
        file_replace(path, rows, false);
    else
        fputs(rows.data, stdout);
    return 0;
}
