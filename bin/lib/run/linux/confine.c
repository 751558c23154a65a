#include "run/confine.h"
#include "filters.h"
#include "run/guest.h"
#include "run/linux/caller.h"
#include "run/linux/ipc.h"
#include "run/linux/jail.h"
#include "run/linux/landlock.h"
#include "run/linux/namespaces.h"
#include "run/linux/sockets.h"
#include "run/vacant.h"

#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/un.h>

/* The kernel's limit on tasks only has to hold between two of the meter's samples. */
enum { TASK_HEADROOM = 512 };

/* From seccomp(2), as of Linux 5.19: no signal interrupts a call that we have begun to answer. */
enum { WAIT_KILLABLE = 1 << 5 };

/* A program has one sandbox, since opening it may move the whole program into namespaces. */
static struct {
    int ruleset, handover; /* -1 for none */
    bool inherits_filter;
    enum filter_kind watching, otherwise; /* the second if the sockets cannot be watched */
} state;

const char *confine_refusal(void)
{
    if (exists("/proc/self/stat") && prctl(PR_GET_SECCOMP) >= 0 &&
        (guest_possible() || namespaces_work()))
        return NULL;
    return "that takes /proc, seccomp, and either root or user namespaces (see \"Confinement\" in "
           "trust.md)";
}

bool confine_relies_on_mode(const char *folder)
{
    return (!landlock_is_usable() || path_within_any(path_absolute(folder), SHARED_FOLDERS)) &&
           !namespaces_work();
}

/* The turn is an abstract socket's name. It belongs to the network that the ports do, works across
 * users, and is freed however we end. */
void take_turn(void)
{
    struct sockaddr_un name = {AF_UNIX, "\0makegrade-turn"};
    int turn = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    while (bind(turn, (struct sockaddr *)&name, sizeof name) != 0) {
        if (errno != EADDRINUSE)
            die_errno("cannot take turns with other steps");
        usleep(10000);
    }
}

static void remove_leavings(uid_t guest)
{
    FOR_EACH (char, stray, guest_strays(guest))
        folder_remove(stray);
    ipc_remove(guest);
}

/* Processes too, in case whoever supervised them was killed. */
static void evict(void *guest)
{
    pid_t child = fork();
    if (child == 0)
        _exit(guest_become(*(uid_t *)guest) && kill(-1, SIGKILL) == 0);
    waitpid(child, NULL, 0);
    remove_leavings(*(uid_t *)guest);
}

struct isolation isolation_begin(bool network)
{
    static struct isolation isolation;
    if (confine_refusal())
        die("this machine cannot confine: %s", confine_refusal());
    isolation.namespaces = namespaces_work();
    if (!isolation.namespaces && !network)
        take_turn();
    isolation.guest = guest_possible() ? guest_claim() : 0;
    /* gVisor has a network to give, though it has no mount namespace. */
    isolation.own_network = !network && namespaces_enter(CLONE_NEWNET);
    if (isolation.namespaces &&
        !((network || isolation.own_network) && namespaces_enter(CLONE_NEWIPC)))
        die_errno("cannot give confined code a network and IPC of its own");
    if (!isolation.own_network)
        isolation.services = sockets_in_use();
    if (!isolation.namespaces) {
        evict(&isolation.guest);
        at_end(evict, &isolation.guest);
    }
    return isolation;
}

static int load_filter(enum filter_kind kind, unsigned flags)
{
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filters[kind]);
}

static void load_own_filter(enum filter_kind kind)
{
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || load_filter(kind, 0) != 0)
        die_errno("cannot load the seccomp filter");
}

static void choose_filter(const struct sandbox *sandbox)
{
    const struct isolation *isolation = &sandbox->isolation;
    /* Loading it is the slowest part of a run, and nothing in this one hinders us. */
    state.inherits_filter = isolation->namespaces && isolation->own_network;
    if (state.inherits_filter)
        load_own_filter(UNWATCHED);
    state.handover = state.inherits_filter ? -1 : sockets_open_handover();
    state.otherwise = isolation->own_network || sandbox->network ? UNWATCHED : NO_INTERNET;
    state.watching = isolation->services.count ? WATCHED : WATCHED_BUT_SENDING;
    FOR_EACH (char, service, isolation->services)
        if (state.otherwise == NO_INTERNET && !isdigit((unsigned char)*service))
            state.otherwise = NO_SOCKETS;
}

static struct list unfiltered_ports(const struct sandbox *sandbox)
{
    struct list ports = {0};
    FOR_EACH (char, service, sandbox->isolation.services)
        if (!sandbox->network && isdigit((unsigned char)*service))
            list_add(&ports, service);
    return ports.count && !sockets_can_filter_tcp() ? ports : (struct list){0};
}

void sandbox_open(struct sandbox *sandbox)
{
    bool jailed = sandbox->isolation.namespaces;
    sandbox->requests = -1;
    sandbox->user = jailed ? "student" : guest_register(sandbox->isolation.guest);
    sandbox->writable = LIST(sandbox->work, path_join(sandbox->temporary, "home"));
    if (jailed) {
        if (!namespaces_enter(CLONE_NEWNS | CLONE_NEWPID | (sandbox->alone ? CLONE_NEWIPC : 0)))
            die_errno("cannot give confined code namespaces of its own");
        namespaces_become_first();
        jail_build(sandbox);
    }
    bool fenced = (!jailed || sandbox->network) && landlock_is_usable();
    state.ruleset =
        fenced ? landlock_ruleset(sandbox, jailed ? JAIL : "", unfiltered_ports(sandbox)) : -1;
    choose_filter(sandbox);
    /* Containers mount it. Without it we could not find a run's queues to remove them. */
    if (!jailed && !is_folder("/dev/mqueue"))
        load_own_filter(NO_QUEUES);
}

/* An ordinary user's other processes may count against the same limit, so leave room for them. */
static bool bound_tasks(const struct sandbox *sandbox, int most_tasks)
{
    struct sysinfo system = {0};
    struct rlimit limit;
    if (!sandbox->isolation.guest)
        sysinfo(&system);
    rlim_t most = system.procs + (rlim_t)most_tasks + TASK_HEADROOM;
    if (getrlimit(RLIMIT_NPROC, &limit) == 0 && limit.rlim_max < most)
        most = limit.rlim_max;
    return setrlimit(RLIMIT_NPROC, &(struct rlimit){most, most}) == 0;
}

static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {{0}};
    return syscall(SYS_capset, &header, none) == 0;
}

/* A process can have only one listener, and some containers have taken it. */
static bool enter_filter(void)
{
    unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    int listener = state.handover >= 0 ? load_filter(state.watching, flags | WAIT_KILLABLE) : -1;
    if (state.handover >= 0 && listener < 0)
        listener = load_filter(state.watching, flags);
    return listener >= 0 ? sockets_send_listener(listener) : load_filter(state.otherwise, 0) == 0;
}

const char *sandbox_enter(const struct sandbox *sandbox, int most_tasks)
{
    if (!bound_tasks(sandbox, most_tasks))
        return "limit its processes";
    if (sandbox->isolation.namespaces && (chroot(JAIL) != 0 || chdir(sandbox->work) != 0))
        return "enter its own file tree";
    if (sandbox->isolation.guest && !guest_become(sandbox->isolation.guest))
        return "take an unused uid";
    if (!drop_capabilities() || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return "give up its privileges";
    if (state.ruleset >= 0 && !landlock_enter(state.ruleset))
        return "enter Landlock";
    return state.inherits_filter || enter_filter() ? NULL : "load its seccomp filter";
}

const char *sandbox_root(const struct sandbox *sandbox)
{
    return sandbox->isolation.namespaces ? JAIL : "";
}

void sandbox_started(struct sandbox *sandbox)
{
    if (sandbox->requests >= 0)
        close(sandbox->requests);
    caller_forget();
    sandbox->requests = state.handover >= 0 ? sockets_receive_listener(state.handover) : -1;
}

void sandbox_serve(const struct sandbox *sandbox)
{
    sockets_serve(sandbox);
}

static uid_t user_of(const struct sandbox *sandbox)
{
    return sandbox->isolation.guest ? sandbox->isolation.guest : geteuid();
}

void sandbox_clear(const struct sandbox *sandbox)
{
    for (size_t i = 1; i < sandbox->writable.count; i++) {
        struct stat about;
        if (lstat(sandbox->writable.items[i], &about) == 0 && is_vacant(&about))
            continue;
        FOR_EACH (char, name, folder_names(sandbox->writable.items[i])) {
            const char *path = path_join(sandbox->writable.items[i], name);
            if (!list_has(sandbox->mount_points, path))
                folder_remove(path);
        }
    }
    if (sandbox->isolation.namespaces)
        ipc_remove(user_of(sandbox));
    else
        remove_leavings(user_of(sandbox));
}

double sandbox_ipc_mib(const struct sandbox *sandbox)
{
    return ipc_mib(user_of(sandbox));
}
