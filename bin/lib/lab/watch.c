#include "lab/watch.h"
#include "run/live.h"

static struct {
    const char *step, *path;
    int file;
    long taken;
    struct text line;
} watch;

void watch_begin(const struct lab *lab, const struct step *step)
{
    watch.step = step->name;
    watch.path = path_absolute(lab_out(lab, format("eval/.%s.live.%d", step->name, (int)getpid())));
    folder_make(path_folder(watch.path));
    folder_remove_at_end(watch.path);
    watch.file = open(watch.path, O_RDONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (watch.file < 0)
        die_errno("cannot create %s", watch.path);
}

const char *watch_file(void)
{
    return watch.path;
}

/* Cleaning turns a carriage return into a line end, so one line may become several. */
static void show_line(void)
{
    char *clean = excerpt_of(text_string(&watch.line), watch.line.size, NOTE_SIZE);
    for (char *rest = clean, *part; (part = strsep(&rest, "\n"));)
        fprintf(stderr, "%s| %s\n", watch.step, part);
    free(clean);
    text_free(&watch.line);
}

/* Returns whether there was anything new. */
static bool show_whole_lines(void)
{
    char buffer[65536];
    long before = watch.taken;
    for (size_t got; (got = file_read_some(watch.file, buffer, sizeof buffer, watch.path));) {
        watch.taken += (long)got;
        for (size_t i = 0; i < got; i++)
            if (buffer[i] == '\n')
                show_line();
            else
                text_add(&watch.line, buffer + i, 1);
    }
    return watch.taken > before;
}

void watch_show(void)
{
    if (watch.path && !show_whole_lines() && watch.line.size)
        show_line();
}

void watch_end(void)
{
    watch_show();
    watch_show();
    if (watch.taken >= LIVE_LIMIT)
        say("%s printed %ld MiB, and the rest was not shown", watch.step, LIVE_LIMIT / MIB);
}
