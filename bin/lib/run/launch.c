#include "run/launch.h"
#include "base/file.h"
#include "base/path.h"
#include "base/spawn.h"
#include "run/census.h"
#include "run/confine.h"
#include "run/meter.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *crash_name(int number)
{
    switch (number) {
    case SIGSEGV:
        return "segmentation fault";
    case SIGABRT:
        return "aborted";
    case SIGFPE:
        return "arithmetic error, such as a division by zero";
    case SIGBUS:
        return "bus error";
    case SIGILL:
        return "illegal instruction";
    default:
        return NULL;
    }
}

struct ending ending_of_status(int wait_status)
{
    /* A shell in between reports a crash as 128 plus the signal. */
    struct ending ending = {EXITED, spawn_status(wait_status), ""};
    if (crash_name(ending.status - 128))
        ending.words = format("crashed: %s", crash_name(ending.status - 128));
    else if (WIFSIGNALED(wait_status))
        ending.words = format("was ended by signal %d (%s)", WTERMSIG(wait_status),
                              strsignal(WTERMSIG(wait_status)));
    else if (ending.status)
        ending.words = format("exited with status %d", ending.status);
    return ending;
}

static char *identity(int descriptor)
{
    struct stat about;
    if (fstat(descriptor, &about) != 0)
        return format("closed");
    return format("%llu:%llu", (unsigned long long)about.st_dev, (unsigned long long)about.st_ino);
}

bool run_is_checkers_stream(int descriptor)
{
    return list_has(step_facts()->streams, identity(descriptor));
}

bool run_streams_meet(void)
{
    return same(identity(1), identity(2)) ||
           (run_is_checkers_stream(1) && run_is_checkers_stream(2));
}

struct preparation {
    const struct run *run;
    struct spawn confined;
};

static const char *prepare(void *context)
{
    const struct preparation *preparation = context;
    const struct run *run = preparation->run;
    const char *refused = NULL;
    if (!run->trusted) {
        setsid(); /* so that its "kill 0" reaches no one else, and it has no terminal */
        limits_apply(&run->limits, run->control != 0);
    }
    if (run->cell)
        refused = preparation->confined.prepare(preparation->confined.context);
    census_follow_parent(); /* last: a change of uid would undo it */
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
    };
    if (!spawn.program) {
        *ending = (struct ending){NO_SUCH_TOOL, 127,
                                  format("%s is not installed, or is not on PATH", name)};
        return -1;
    }
    const char *path = path_join(run->folder, spawn.program);
    if (!is_executable(path))
        return not_startable(ending, name, exists(path), EACCES);
    if (run->facts) {
        struct step_facts facts = *run->facts;
        facts.streams = LIST(identity(streams[1]), identity(streams[2]));
        step_facts_give(&facts, run->facts_file, &spawn.environment);
    }
    if (run->cell)
        cell_prepare(run->cell, &spawn);
    struct preparation preparation = {run, spawn};
    spawn.prepare = prepare;
    spawn.context = &preparation;
    pid_t child = spawn_start(&spawn);
    int cause = errno;
    if (run->cell)
        cell_started(run->cell);
    return child < 0 ? not_startable(ending, name, true, cause) : child;
}
