#include "run/linux/bubblewrap.h"
#include "run/readable.h"

#define FILTER_DESCRIPTOR 9
#define QUOTE(number) #number
#define AS_TEXT(number) QUOTE(number)

static void bind_all(struct list *argv, const char *option, struct list paths)
{
    FOR_EACH (char, path, paths)
        list_extend(argv, LIST(option, path, path));
}

static struct list empty_system(const char *program)
{
    struct list argv = LIST(program, "--unshare-all", "--die-with-parent", "--proc", "/proc",
                            "--dev", "/dev", "--remount-ro", "/dev");
    bind_all(&argv, "--ro-bind-try", confine_system());
    bind_all(&argv, "--ro-bind-try", system_settings());
    return argv;
}

bool bubblewrap_works(void)
{
    const char *program = path_find_program("bwrap", path_search());
    if (!program)
        return false;
    struct list argv = empty_system(program);
    list_add(&argv, "/bin/true");
    return spawn_wait(argv, NULL) == 0;
}

/* A private folder stands in for /tmp, but the folders that lead through it must stay closed. */
static struct list ways_through_tmp(const struct sandbox *sandbox)
{
    struct list paths = LIST(sandbox->work, sandbox->temporary), ways = {0};
    list_extend(&paths, sandbox->reads);
    FOR_EACH (char, path, paths) {
        const char *end = starts_with(path, "/tmp/") ? strchr(path + strlen("/tmp/"), '/') : NULL;
        if (end && !list_has(paths, substring(path, (size_t)(end - path))))
            list_add_new(&ways, substring(path, (size_t)(end - path)));
    }
    return ways;
}

void bubblewrap_wrap(const struct sandbox *sandbox, struct spawn *spawn)
{
    spawn->program = path_find_program("bwrap", path_search());
    struct list argv = empty_system(spawn->program);
    if (sandbox->network)
        list_add(&argv, "--share-net");
    struct list ways = ways_through_tmp(sandbox);
    const char *tmp = path_join(sandbox->temporary, ".tmp");
    if (!is_folder(tmp))
        folder_remove(tmp);
    folder_make(tmp);
    list_extend(&argv, LIST("--bind", tmp, "/tmp"));
    FOR_EACH (char, way, ways)
        list_extend(&argv, LIST("--tmpfs", way));
    bind_all(&argv, "--ro-bind-try", sandbox->reads);
    bind_all(&argv, "--bind", LIST(sandbox->work, sandbox->temporary));
    FOR_EACH (char, way, ways)
        list_extend(&argv, LIST("--remount-ro", way));
    list_extend(&argv, LIST("--remount-ro", "/", "--chdir", sandbox->work, "--seccomp",
                            AS_TEXT(FILTER_DESCRIPTOR), "--"));
    list_extend(&argv, spawn->argv);
    spawn->argv = argv;
}

/* bubblewrap loads the filter itself, after the calls that the filter forbids. */
const char *bubblewrap_enter(struct sock_fprog filter)
{
    int ends[2];
    if (pipe(ends) != 0 ||
        !file_write_all(ends[1], (const char *)filter.filter, filter.len * sizeof *filter.filter) ||
        close(ends[1]) != 0)
        return "hand the filter to bubblewrap";
    if (ends[0] != FILTER_DESCRIPTOR && dup2(ends[0], FILTER_DESCRIPTOR) >= 0)
        close(ends[0]);
    return NULL;
}
