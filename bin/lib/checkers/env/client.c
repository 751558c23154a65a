#include "checkers/env/client.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

enum { INTERVAL_MS = 100, LEAST_FILE_SIZE = 4096 };

static volatile sig_atomic_t interruption;

static void note_signal(int number)
{
    interruption = number;
}

static void handle_signals(void (*handler)(int))
{
    for (const int *each = (int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, 0}; *each; each++)
        if (signal(*each, handler) == SIG_IGN)
            signal(*each, SIG_IGN);
}

static bool add_size(const char *name, const char *path, const struct stat *about, void *mib)
{
    *(double *)mib += fmax(512.0 * (double)about->st_blocks, LEAST_FILE_SIZE) / MIB;
    return true;
}

static double folder_mib(const char *folder)
{
    double mib = 0;
    if (folder)
        folder_walk(folder, add_size, &mib);
    return mib;
}

/* Returns how many bytes it passed on. At its end, STREAM is no longer watched. */
static double pass_on(struct pollfd *stream, struct sink sink)
{
    char buffer[65536];
    size_t got = file_read_some(stream->fd, buffer, sizeof buffer, "a pipe");
    sink.take(sink.context, buffer, got);
    stream->fd = got ? stream->fd : -1;
    return (double)got;
}

/* Until both streams end or a limit is passed. The disk is measured once more at the end, so that
 * the verdict does not depend on when it was sampled. */
static struct ending watch(const struct run *run, int out, int err, double mib_before)
{
    const struct limits *limits = &run->limits;
    struct pollfd streams[] = {{out, POLLIN, 0}, {err, POLLIN, 0}};
    double began = clock_seconds(), measured = began, printed = 0;
    for (bool open = true; open && !interruption;) {
        int ready = poll(streams, 2, INTERVAL_MS);
        for (int i = 0; i < 2 && ready > 0; i++)
            printed += streams[i].revents ? pass_on(&streams[i], i ? run->err : run->out) : 0;
        open = streams[0].fd >= 0 || streams[1].fd >= 0;
        if (limits->output_mib > 0 && printed > limits->output_mib * MIB)
            return (struct ending){OVER_LIMIT, 137,
                                   format("printed more than %g MiB", limits->output_mib)};
        if (open && clock_seconds() < measured + INTERVAL_MS / 1000.0)
            continue;
        if (folder_mib(run->folder) > mib_before + limits->disk_mib)
            return (struct ending){
                OVER_LIMIT, 137,
                format("wrote more than %g MiB, or too many files, to disk", limits->disk_mib)};
        measured = clock_seconds();
        if (open && measured > began + limits->deadline)
            return (struct ending){CUT_SHORT, 124, "ran out of time"};
    }
    return (struct ending){EXITED, 0, ""};
}

struct ending client_run(const struct run *run)
{
    int in[2], out[2], err[2], status = 0;
    const char *name = run->argv.items[0];
    double mib_before = folder_mib(run->folder);
    spawn_pipe(in);
    spawn_pipe(out);
    spawn_pipe(err);
    handle_signals(note_signal);
    pid_t child = spawn_start(&(struct spawn){.program = path_find_program(name, path_search()),
                                              .argv = run->argv,
                                              .environment = environment_without_make(),
                                              .streams = {in[0], out[1], err[1]}});
    if (child < 0)
        die_errno("cannot run %s", name);
    close(in[0]);
    close(out[1]);
    close(err[1]);
    struct ending ending = watch(run, out[0], err[0], mib_before);
    if (ending.kind != EXITED || interruption)
        kill(child, SIGKILL);
    close(in[1]);
    close(out[0]);
    close(err[0]);
    waitpid(child, &status, 0);
    if (interruption)
        die_by_signal(interruption);
    handle_signals(SIG_DFL);
    return ending.kind == EXITED ? ending_of_status(status) : ending;
}
