/* Chooses a way to confine, and enters it:
 *
 *   root               a guest uid and seccomp, with Landlock on top where the kernel has it
 *   an ordinary user   Landlock and seccomp; with an older kernel, bubblewrap and seccomp */
#include "run/confine.h"
#include "filters.h"
#include "run/linux/broker.h"
#include "run/linux/bubblewrap.h"
#include "run/linux/landlock.h"

#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>

enum way { UNDECIDED, GUEST, LANDLOCK, BUBBLEWRAP, NO_WAY };

/* Well above the limit that the meter enforces: this only has to hold between two samples. */
enum { TASK_HEADROOM = 1024 };

struct sandbox_state {
    int ruleset; /* -1 without Landlock */
    int channel[2];
    bool inherits_filter;
    enum filter_kind kind;
};

static enum way way(void)
{
    static enum way chosen;
    if (chosen != UNDECIDED)
        return chosen;
    if (!exists("/proc/self/stat") || prctl(PR_GET_SECCOMP) < 0)
        return chosen = NO_WAY;
    if (guest_possible())
        return chosen = GUEST;
    if (landlock_version() >= LANDLOCK_ENOUGH)
        return chosen = LANDLOCK;
    return chosen = bubblewrap_works() ? BUBBLEWRAP : NO_WAY;
}

const char *confine_refusal(void)
{
    return way() != NO_WAY ? NULL
                           : "that takes /proc, seccomp and one of: root, Landlock (Linux 6.12 or "
                             "later), or a working bubblewrap";
}

/* An ordinary user's other processes count against the same limit, so leave room for them. */
static bool bound_tasks(void)
{
    struct sysinfo system = {0};
    struct rlimit limit;
    if (way() != GUEST)
        sysinfo(&system);
    rlim_t most = system.procs + (rlim_t)TASK_HEADROOM;
    return getrlimit(RLIMIT_NPROC, &limit) == 0 &&
           (limit.rlim_max <= most || setrlimit(RLIMIT_NPROC, &(struct rlimit){most, most}) == 0);
}

static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {{0}};
    return syscall(SYS_capset, &header, none) == 0;
}

/* LISTENER is -1 where nothing is brokered. A process can have only one, and some containers have
 * taken it; a guest is as safe without. */
static bool load_filter(const struct sandbox *sandbox, int *listener)
{
    enum filter_kind kind = sandbox->state->kind;
    *listener = kind == UNBROKERED ? -1
                                   : (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                                  SECCOMP_FILTER_FLAG_NEW_LISTENER,
                                                  &filters[sandbox->network][kind]);
    return *listener >= 0 ||
           (kind != FOR_USER && syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0,
                                        &filters[sandbox->network][UNBROKERED]) == 0);
}

static const char *enter(void *context)
{
    const struct sandbox *sandbox = context;
    int listener;
    if (!bound_tasks())
        return "limit its processes";
    umask(USUAL_MASK); /* ours may be stricter, to hide the checker's files */
    if (way() == BUBBLEWRAP)
        return bubblewrap_enter(filters[sandbox->network][UNBROKERED]);
    const char *refused = sandbox->guest ? guest_become(sandbox->guest) : NULL;
    if (refused)
        return refused;
    if (!drop_capabilities() || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return "give up its privileges";
    if (sandbox->state->ruleset >= 0 && !landlock_enter(sandbox->state->ruleset))
        return "enter Landlock";
    if (sandbox->state->inherits_filter)
        return NULL;
    if (!load_filter(sandbox, &listener) ||
        (listener >= 0 && !broker_send(sandbox->state->channel[1], listener)))
        return "load its seccomp filter";
    return NULL;
}

static void open_cell(struct sandbox *sandbox)
{
    if (confine_refusal())
        die("this machine cannot confine: %s", confine_refusal());
    sandbox->state = allocate(sizeof *sandbox->state);
    sandbox->requests = -1;
    struct sandbox_state *state = sandbox->state;
    state->ruleset = way() != BUBBLEWRAP && landlock_version() ? landlock_ruleset(sandbox) : -1;
    state->kind = state->ruleset < 0 ? UNBROKERED : way() == GUEST ? FOR_GUEST : FOR_USER;
    state->inherits_filter = sandbox->exclusive && way() == GUEST &&
                             prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                             load_filter(sandbox, &sandbox->requests);
    if (state->kind != UNBROKERED && !state->inherits_filter &&
        socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, state->channel) != 0)
        die_errno("cannot make a socket pair");
}

void sandbox_prepare(struct sandbox *sandbox, struct spawn *spawn)
{
    if (!sandbox->state)
        open_cell(sandbox);
    if (sandbox->guest) {
        guest_give(sandbox->work, sandbox->guest);
        guest_give(sandbox->temporary, sandbox->guest);
    }
    if (way() == BUBBLEWRAP)
        bubblewrap_wrap(sandbox, spawn);
    spawn->prepare = enter;
    spawn->context = sandbox;
}

void sandbox_started(struct sandbox *sandbox)
{
    if (sandbox->state->kind == UNBROKERED || sandbox->state->inherits_filter)
        return;
    if (sandbox->requests >= 0)
        close(sandbox->requests);
    sandbox->requests = broker_receive(sandbox->state->channel[0]);
}

void sandbox_serve(struct sandbox *sandbox)
{
    broker_serve(sandbox);
}
