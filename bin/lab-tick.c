#include "base/file.h"
#include "base/options.h"
#include "base/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char help[] =
    "usage: lab-tick FOLDER PASS KEY STATUS\n"
    "\n"
    "Shows a regrade's progress after one student, and marks them as done if STATUS is 0. Only\n"
    "lab.mk calls it.\n";

enum { LINES_IN_A_LOG = 20 };

/* The file holds the number due and the starting time, and then a dot for each student done. */
static void show_progress(const char *path)
{
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0 || !file_write_all(file, ".", 1))
        die_errno("cannot write %s", path);
    char *rest, *text = file_read(path).data;
    long due = strtol(text, &rest, 10), began = strtol(rest, &rest, 10),
         dots = lseek(file, 0, SEEK_CUR) - (rest + 1 - text);
    long left = dots < due ? (long)difftime(time(NULL), began) * (due - dots) / dots : 0;
    const char *line =
        format("Graded %ld of %ld%s", dots, due,
               dots < due ? format(", about %ld min %ld s left", left / 60, left % 60) : "");
    if (isatty(STDOUT_FILENO))
        printf("\r%-60s%s", line, dots < due ? "" : "\n");
    else if (dots >= due || dots % (due / LINES_IN_A_LOG + 1) == 0)
        puts(line);
}

int main(int argc, char **argv)
{
    struct list operands = options_operands(argv, help, NULL);
    if (operands.count != 4)
        usage_error("name the regrade's folder, the pass, the student and the status");
    const char *folder = operands.items[0], *key = operands.items[2];
    if (same(operands.items[3], "0"))
        file_replace(format("%s/graded/%s/done", folder, key), text_of(operands.items[1]), false);
    show_progress(path_join(folder, "progress"));
    return 0;
}
