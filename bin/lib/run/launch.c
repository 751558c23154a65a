#include "run/launch.h"
#include "run/environment.h"
#include "run/tree.h"

#include <sys/ioctl.h>

static const char *prepare(void *context)
{
    const struct run *run = context;
    if (!run->trusted) {
        setsid(); /* so that its "kill 0" reaches no one else, and it lacks our terminal */
        if (run->terminal)
            ioctl(0, TIOCSCTTY, 0);
        signals_make_usual();
        process_make_usual();
        limits_apply(&run->limits, run->control != 0);
    }
    const char *refused = run->sandbox ? sandbox_enter(run->sandbox, run->limits.tasks) : NULL;
    tree_follow_parent(); /* last: a change of uid would undo it */
    return refused;
}

static const char *search_path(struct list environment)
{
    FOR_EACH (char, variable, environment)
        if (starts_with(variable, "PATH="))
            return variable + strlen("PATH=");
    return path_search();
}

static pid_t not_startable(struct ending *ending, const char *name, bool present, int cause)
{
    const char *why = !present          ? "there is no such file"
                      : cause == ENOENT ? "the interpreter on its #! line does not exist"
                      : cause == EACCES ? "it is not executable (see chmod +x)"
                                        : strerror(cause);
    *ending = (struct ending){NOT_STARTABLE, present ? 126 : 127,
                              format("could not run %s: %s", name, why)};
    return -1;
}

pid_t launch(const struct run *run, const int streams[3], struct ending *ending)
{
    const char *name = run->argv.items[0];
    struct spawn spawn = {
        .program =
            strchr(name, '/') ? name : path_find_program(name, search_path(run->environment)),
        .argv = run->argv,
        .environment = run->environment,
        .folder = run->folder,
        .streams = {streams[0], streams[1], streams[2]},
        .prepare = prepare,
        .context = (void *)run,
    };
    if (!spawn.program) {
        *ending = (struct ending){NO_SUCH_TOOL, 127,
                                  format("%s is not installed, or is not on PATH", name)};
        return -1;
    }
    if (run->facts) {
        struct step_facts facts = *run->facts;
        facts.streams = LIST(stream_identity(streams[1]), stream_identity(streams[2]));
        step_facts_give(&facts, run->facts_file, &spawn.environment);
    }
    pid_t child = spawn_start(&spawn);
    int cause = errno;
    if (run->sandbox)
        sandbox_started(run->sandbox);
    return child < 0
               ? not_startable(ending, name, exists(path_join(run->folder, spawn.program)), cause)
               : child;
}
