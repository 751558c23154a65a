#include "base/spawn.h"

#ifdef __APPLE__
#define vfork fork /* macOS deprecates vfork, and makes it a fork */
#endif

extern char **environ; /* NOLINT(readability-redundant-declaration): macOS does not declare it */

/* Sent from child to parent. A pointer to a literal is valid in both, as they are one program. */
struct failure {
    const char *action; /* NULL for exec */
    int cause;
};

void spawn_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        die_errno("cannot make a pipe");
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

/* Marks inherited descriptors close-on-exec. Once is enough, since we open our own that way. */
static void withhold_inherited_descriptors(void)
{
    static bool done;
    if (done)
        return;
    done = true;
    struct list open_now = folder_names(is_folder("/proc/self/fd") ? "/proc/self/fd" : "/dev/fd");
    FOR_EACH (char, name, open_now) {
        int descriptor = (int)strtol(name, NULL, 10);
        if (descriptor > 2)
            fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
}

static const char *become(const struct spawn *spawn)
{
    signal(SIGPIPE, SIG_DFL);
    for (int i = 0; i < 3; i++)
        if (spawn->streams[i] != i && dup2(spawn->streams[i], i) < 0)
            return "connect its streams";
    if (spawn->folder && chdir(spawn->folder) != 0)
        return "enter its folder";
    const char *refused = spawn->prepare ? spawn->prepare(spawn->context) : NULL;
    if (!refused)
        execve(spawn->program, (char **)spawn->argv.items, (char **)spawn->environment.items);
    return refused;
}

pid_t spawn_start(const struct spawn *spawn)
{
    int report[2];
    struct failure failure;
    withhold_inherited_descriptors();
    spawn_pipe(report);
    /* Copying our memory would cost as much as a small program's whole run. */
    /* NOLINTBEGIN(*vfork,*Vfork): the child makes only system calls, then execs or exits */
    pid_t child = vfork();
    if (child < 0)
        die_errno("cannot start %s", spawn->program);
    if (child == 0) {
        failure.action = become(spawn);
        failure.cause = errno;
        file_write_all(report[1], (const char *)&failure, sizeof failure);
        _exit(127);
    }
    /* NOLINTEND(*vfork,*Vfork) */
    close(report[1]);
    size_t got = file_read_some(report[0], (char *)&failure, sizeof failure, "a pipe");
    close(report[0]);
    if (!got)
        return child;
    waitpid(child, NULL, 0);
    errno = failure.cause;
    if (failure.action)
        die_errno("cannot start %s: could not %s", spawn->program, failure.action);
    return -1;
}

const char *python_interpreter(void)
{
    return variable_or("PYTHON", is_file("/usr/bin/python3") ? "/usr/bin/python3" : "python3");
}

int spawn_status(int wait_status)
{
    return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

int spawn_wait(struct list argv, const int *streams)
{
    const char *name = argv.items[0];
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC), status;
    struct spawn spawn = {
        .program = strchr(name, '/') ? name : path_find_program(name, path_search()),
        .argv = argv,
        .environment = environment_without_make(),
    };
    for (int i = 0; i < 3; i++)
        spawn.streams[i] = streams ? streams[i] : nothing;
    if (!spawn.program)
        die("%s is not installed, or is not on PATH", name);
    fflush(stdout);
    pid_t child = spawn_start(&spawn);
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die_errno("cannot run %s", name);
    close(nothing);
    return spawn_status(status);
}

void environment_drop(struct list *environment, const char *prefix)
{
    size_t kept = 0;
    for (size_t i = 0; i < environment->count; i++)
        if (!starts_with(environment->items[i], prefix))
            environment->items[kept++] = environment->items[i];
    if (environment->items)
        environment->items[environment->count = kept] = NULL;
}

void environment_set(struct list *environment, const char *name, const char *value)
{
    environment_drop(environment, format("%s=", name));
    list_add(environment, format("%s=%s", name, value));
}

struct list environment_without_make(void)
{
    struct list environment = list_of((const char *const *)environ);
    FOR_EACH (char, word, list_words(replaced(variable_or("MAKEFLAGS", ""), "\\ ", "_")))
        if (strchr(word, '=') && !starts_with(word, "PATH="))
            environment_drop(&environment, format("%.*s=", (int)strcspn(word, ":="), word));
    FOR_EACH (char, prefix,
              LIST("MAKEFLAGS=", "MFLAGS=", "MAKELEVEL=", "MAKEOVERRIDES=", "MAKE_TERM",
                   "GNUMAKEFLAGS=", "MAKE_RESTARTS="))
        environment_drop(&environment, prefix);
    return environment;
}
