/* usage: bare-loop CASES COUNT FOLDER...
 * In each folder, compiles sum.c and runs it on CASES/1.in to COUNT.in. Nothing is limited,
 * confined, compared or recorded: this is the floor that grading is measured against. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void run(char **argv, const char *input)
{
    int ends[2], status;
    char output[4096];
    pid_t child;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (pipe2(ends, O_CLOEXEC) != 0)
        exit(2);
    posix_spawn_file_actions_addopen(&actions, 0, input, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], 1);
    if (posix_spawnp(&child, argv[0], &actions, NULL, argv, environ) != 0)
        exit(2);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    while (read(ends[0], output, sizeof output) > 0)
        continue;
    close(ends[0]);
    if (waitpid(child, &status, 0) < 0 || status != 0)
        exit(2);
}

int main(int argc, char **argv)
{
    for (int folder = 3; folder < argc; folder++) {
        if (chdir(argv[folder]) != 0)
            return 2;
        run((char *[]){"gcc", "-O2", "-o", "sum", "sum.c", NULL}, "/dev/null");
        for (long number = 1; number <= strtol(argv[2], NULL, 10); number++) {
            char input[4096];
            snprintf(input, sizeof input, "%s/%ld.in", argv[1], number);
            run((char *[]){"./sum", NULL}, input);
        }
    }
    return 0;
}
