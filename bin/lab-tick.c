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
    "usage: lab-tick PASS FOLDER KEY\n"
    "\n"
    "Marks one student of a regrade as done, and shows the progress. Only lab.mk calls it.\n";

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
    if (operands.count != 3)
        usage_error("name the pass, the regrade's folder and the student");
    const char *folder =
        format("%s/graded/%s", (char *)operands.items[1], (char *)operands.items[2]);
    file_replace(path_join(folder, "done"), text_of(operands.items[0]), false);
    show_progress(path_join(operands.items[1], "progress"));
    return 0;
}
