/* Chooses a way to confine, and enters it:
 *
 *   root               a guest uid and seccomp, with Landlock on top where the kernel has it
 *   an ordinary user   Landlock and seccomp; with an older kernel, bubblewrap and seccomp */
#include "base/file.h"
#include "filters.h"
#include "run/linux/parts.h"

#include <errno.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum way { UNDECIDED, GUEST, LANDLOCK, BUBBLEWRAP, NO_WAY };

/* Well above the limit that the meter enforces: this only has to hold between two of its looks. */
enum { TASK_HEADROOM = 1024 };

struct cell_state {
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

bool confine_relies_on_modes(void)
{
    return guest_possible() && landlock_version() == 0;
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
static bool load_filter(const struct cell *cell, int *listener)
{
    enum filter_kind kind = cell->state->kind;
    *listener = kind == UNBROKERED
                    ? -1
                    : (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                   SECCOMP_FILTER_FLAG_NEW_LISTENER, &filters[cell->network][kind]);
    return *listener >= 0 ||
           (kind != FOR_USER && syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0,
                                        &filters[cell->network][UNBROKERED]) == 0);
}

static const char *enter(void *context)
{
    const struct cell *cell = context;
    int listener;
    if (!bound_tasks())
        return "limit its processes";
    umask(USUAL_MASK); /* ours may be closed, for the checker's sake */
    if (way() == BUBBLEWRAP)
        return bubblewrap_enter(filters[cell->network][UNBROKERED]);
    const char *refused = cell->guest ? guest_become(cell->guest) : NULL;
    if (refused)
        return refused;
    if (!drop_capabilities() || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return "give up its privileges";
    if (cell->state->ruleset >= 0 && !landlock_enter(cell->state->ruleset))
        return "enter Landlock";
    if (cell->state->inherits_filter)
        return NULL;
    if (!load_filter(cell, &listener) ||
        (listener >= 0 && !broker_send(cell->state->channel[1], listener)))
        return "load its seccomp filter";
    return NULL;
}

static void open_cell(struct cell *cell)
{
    if (confine_refusal())
        die("this machine cannot confine: %s", confine_refusal());
    cell->state = allocate(sizeof *cell->state);
    cell->requests = -1;
    struct cell_state *state = cell->state;
    state->ruleset = way() != BUBBLEWRAP && landlock_version() ? landlock_ruleset(cell) : -1;
    state->kind = state->ruleset < 0 ? UNBROKERED : way() == GUEST ? FOR_GUEST : FOR_USER;
    state->inherits_filter = cell->exclusive && way() == GUEST &&
                             prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                             load_filter(cell, &cell->requests);
    if (state->kind != UNBROKERED && !state->inherits_filter &&
        socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, state->channel) != 0)
        die_errno("cannot make a socket pair");
}

void cell_prepare(struct cell *cell, struct spawn *spawn)
{
    if (!cell->state)
        open_cell(cell);
    if (cell->guest) {
        guest_give(cell->work, cell->guest);
        guest_give(cell->temporary, cell->guest);
    }
    if (way() == BUBBLEWRAP)
        bubblewrap_wrap(cell, spawn);
    spawn->prepare = enter;
    spawn->context = cell;
}

void cell_started(struct cell *cell)
{
    if (cell->state->kind == UNBROKERED || cell->state->inherits_filter)
        return;
    if (cell->requests >= 0)
        close(cell->requests);
    cell->requests = broker_receive(cell->state->channel[0]);
}

void cell_serve(struct cell *cell)
{
    broker_serve(cell);
}
