#include "run/linux/namespaces.h"
#include "run/guest.h"

#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>

/* A container or a security module may allow a namespace, and still refuse every mount in it. */
static int try_mounting(void *unused)
{
    return mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) != 0 ||
           mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) != 0;
}

bool namespaces_work(void)
{
    static _Alignas(16) char stack[65536];
    static int works = -1;
    int status, kinds = CLONE_NEWNS | CLONE_NEWPID | (guest_possible() ? 0 : CLONE_NEWUSER);
    if (works < 0) {
        /* It borrows our memory, since a copy would cost more than the trial. */
        pid_t child = clone(try_mounting, stack + sizeof stack,
                            kinds | CLONE_VM | CLONE_VFORK | SIGCHLD, NULL);
        works = child > 0 && waitpid(child, &status, 0) == child && status == 0;
    }
    return works;
}

static bool write_own(const char *name, const char *text)
{
    int file = open(format("/proc/self/%s", name), O_WRONLY | O_CLOEXEC);
    return file >= 0 && file_write_all(file, text, strlen(text)) && close(file) == 0;
}

/* A failure is ignored, because gVisor refuses the call but has the loopback up already. */
static void raise_loopback(void)
{
    struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    int handle = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    ioctl(handle, SIOCSIFFLAGS, &request);
    close(handle);
}

bool namespaces_enter(int kinds)
{
    unsigned user = geteuid(), group = getegid();
    if (unshare(kinds) != 0 &&
        (guest_possible() || unshare(kinds | CLONE_NEWUSER) != 0 ||
         !write_own("setgroups", "deny") || !write_own("uid_map", format("%u %u 1", user, user)) ||
         !write_own("gid_map", format("%u %u 1", group, group))))
        return false;
    if (kinds & CLONE_NEWNET)
        raise_loopback();
    return true;
}

void namespaces_become_first(void)
{
    sigset_t watched, before;
    int status, number, passed_on = 0;
    sigemptyset(&watched);
    for (const int *each = (int[]){SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, 0}; *each; each++)
        sigaddset(&watched, *each);
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &watched, &before);
    pid_t first = fork();
    if (first < 0)
        die_errno("cannot start the process that confines student code");
    if (first == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &before, NULL);
        return;
    }
    while (waitpid(first, &status, WNOHANG) != first)
        if ((number = sigwaitinfo(&watched, NULL)) > 0 && number != SIGCHLD)
            kill(first, passed_on = number);
    /* The first process of a namespace cannot end by a signal of its own, so we do that for it. */
    if (passed_on && spawn_status(status) == 128 + passed_on) {
        signal(passed_on, SIG_DFL);
        sigprocmask(SIG_UNBLOCK, &watched, NULL);
        raise(passed_on);
    }
    _exit(spawn_status(status));
}
