#include "run/environment.h"

#ifdef __APPLE__
#define LOCALE "en_US.UTF-8" /* older versions have no C.UTF-8 */
#else
#define LOCALE "C.UTF-8"
#endif

#define STACK_SIZE (8 * MIB)

void environment_make_usual(struct list *environment)
{
    environment_drop(environment, "LC_");
    environment_drop(environment, "LANGUAGE=");
    environment_set(environment, "LANG", LOCALE);
    environment_set(environment, "TZ", "UTC");
}

struct list environment_for_tools(void)
{
    struct list kept = {0},
                starts = list_words(
                    "PATH= HOME= USER= LOGNAME= TMPDIR= LD_LIBRARY_PATH= JAVA_HOME= "
                    "VIRTUAL_ENV= CONDA_ PYENV_ CARGO_HOME= RUSTUP_ GOROOT= VERILATOR_ROOT= "
                    "XILINX LM_LICENSE_FILE= SDKROOT= DEVELOPER_DIR= NIX_");
    FOR_EACH (char, variable, environment_without_make())
        FOR_EACH (char, start, starts)
            if (starts_with(variable, start))
                list_add(&kept, variable);
    return kept;
}

static void set_soft_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    value = value < limit.rlim_max ? value : limit.rlim_max;
    if (value != limit.rlim_cur)
        setrlimit(resource, &(struct rlimit){value, limit.rlim_max});
}

void process_make_usual(void)
{
    umask(USUAL_MASK);
    set_soft_limit(RLIMIT_STACK, STACK_SIZE);
    set_soft_limit(RLIMIT_AS, RLIM_INFINITY);
    set_soft_limit(RLIMIT_DATA, RLIM_INFINITY);
    set_soft_limit(RLIMIT_NPROC, RLIM_INFINITY);
}

void signals_make_usual(void)
{
    sigset_t none;
    for (int number = 1; number < 32; number++)
        signal(number, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}
