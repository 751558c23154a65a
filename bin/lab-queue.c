#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "class/regrade.h"

#include <stdio.h>
#include <time.h>

static const char help[] =
    "usage: lab-queue first|unfinished|alone FOLDER\n"
    "\n"
    "Writes to FOLDER/queue the students whom this pass of a regrade is to grade, and starts its\n"
    "progress afresh. Only lab.mk calls it.\n";

static bool was_cut_short(const struct regrade *regrade, const struct member *member)
{
    bool cut_short = false;
    FOR_EACH (struct graded_step, step, regrade->steps) {
        const char *path = regrade_path(regrade, member, format("eval/%s.json", step->name));
        jv record = is_file(path) ? json_load(path) : jv_null();
        cut_short |= json_get_flag(record, "cut_short");
        jv_free(record);
    }
    return cut_short;
}

static bool is_due(const struct regrade *regrade, const struct member *member, const char *pass)
{
    struct marks marks = marks_read(regrade, member);
    enum mark_status status = marks.status;
    const char *done = regrade_path(regrade, member, "done");
    marks_free(&marks);
    if (same(pass, "alone"))
        return status != PENDING && !same(file_read(done).data, "alone") &&
               was_cut_short(regrade, member);
    if (status == FAULT && same(pass, "first"))
        file_remove(done);
    return status == PENDING || (status == FAULT && same(pass, "first"));
}

int main(int argc, char **argv)
{
    struct list operands = options_operands(argv, help, NULL);
    struct text queue = text_of("");
    size_t count = 0;
    if (operands.count != 2)
        usage_error("name the pass and the regrade's folder");
    struct regrade regrade = regrade_open(operands.items[1]);
    FOR_EACH (struct member, member, regrade.roster.members) {
        if (is_due(&regrade, member, operands.items[0])) {
            text_printf(&queue, "%s\n", member->key);
            count++;
        }
    }
    file_replace(path_join(regrade.folder, "queue"), queue, false);
    file_replace(path_join(regrade.folder, "progress"),
                 text_of(format("%zu %lld\n", count, (long long)time(NULL))), false);
    if (same(operands.items[0], "first"))
        printf("Grading %zu; %zu are up to date.\n", count, regrade.roster.members.count - count);
    else if (count)
        printf(same(operands.items[0], "alone")
                   ? "Trying again alone: %zu that the wall clock cut short.\n"
                   : "Trying again: %zu that did not finish.\n",
               count);
    return 0;
}
