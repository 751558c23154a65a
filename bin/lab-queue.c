#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "class/regrade.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

static const char help[] =
    "usage: lab-queue FOLDER [first|unfinished|alone -- COMMAND]\n"
    "\n"
    "Waits until nothing is grading in a regrade's FOLDER. Given a pass, it then writes the\n"
    "students who are due to FOLDER/queue, and becomes COMMAND if there are any. Only lab.mk\n"
    "calls it.\n";

/* The descriptor is inherited, so the lock lasts while any grader outlives a killed make. */
static void take_turn(const char *folder)
{
    const char *path = path_join(folder, "lock");
    int file = open(path, O_RDWR | O_CREAT, 0666);
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0)
        return;
    if (file >= 0)
        say("waiting for another regrade that is still running in %s", folder);
    if (file < 0 || flock(file, LOCK_EX) != 0)
        die_errno("cannot lock %s", path);
}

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
    const char *done = regrade_path(regrade, member, "done");
    if (same(pass, "alone"))
        return is_file(done) && !file_holds(done, text_of("alone")) &&
               was_cut_short(regrade, member);
    struct marks marks = marks_read(regrade, member);
    bool due = marks.status == PENDING || (marks.status == FAULT && same(pass, "first"));
    marks_free(&marks);
    if (due)
        file_remove(done);
    return due;
}

static size_t write_queue(const char *folder, const char *pass)
{
    struct regrade regrade = regrade_open(folder);
    struct text queue = text_of("");
    size_t count = 0;
    FOR_EACH (struct member, member, regrade.roster.members) {
        if (is_due(&regrade, member, pass)) {
            text_printf(&queue, "%s\n", member->key);
            count++;
        }
    }
    file_replace(path_join(folder, "queue"), queue, false);
    file_replace(path_join(folder, "progress"),
                 text_of(format("%zu %lld\n", count, (long long)time(NULL))), false);
    if (same(pass, "first"))
        printf("Grading %zu; %zu are up to date.\n", count, regrade.roster.members.count - count);
    else if (count)
        printf(same(pass, "alone") ? "Trying again alone: %zu that the wall clock cut short.\n"
                                   : "Trying again: %zu that did not finish.\n",
               count);
    return count;
}

int main(int argc, char **argv)
{
    struct arguments arguments = options_parse(argv, help, NULL);
    struct list operands = arguments.operands, command = arguments.command;
    if (operands.count != (command.count ? 2 : 1))
        usage_error("name the regrade's folder, and a pass with its command");
    program_name = "makegrade";
    take_turn(operands.items[0]);
    if (!command.count || !write_queue(operands.items[0], operands.items[1]))
        return 0;
    fflush(stdout);
    execvp(command.items[0], (char **)command.items);
    die_errno("cannot run %s", (char *)command.items[0]);
}
