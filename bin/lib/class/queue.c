#include "class/queue.h"

enum { LINES_IN_A_LOG = 20 };

void queue_take_turn(const char *folder)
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

/* FOLDER/progress holds the number due and the starting time, and then a dot for each one done. */
void queue_write(const char *folder, struct list keys)
{
    file_replace(path_join(folder, "queue"), text_of(format("%s\n", list_join(keys, "\n"))), false);
    file_replace(path_join(folder, "progress"),
                 text_of(format("%zu %lld\n", keys.count, (long long)time(NULL))), false);
}

void queue_advance(const char *folder)
{
    const char *path = path_join(folder, "progress");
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
