/* Prints filters.h: the seccomp filters, compiled when makegrade is built, because compiling one
 * costs more than all the rest of confining a command. */
#include "run/linux/broker.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <sched.h>
#include <seccomp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>

static scmp_filter_ctx filter;

static void require(bool done, const char *what)
{
    if (!done) {
        fprintf(stderr, "make-filters: libseccomp refused %s\n", what);
        exit(2);
    }
}

/* CALLS are names, or numbers for calls that are newer than libseccomp. WHEN may be NULL. */
static void rule(uint32_t action, const char *calls, const struct scmp_arg_cmp *when)
{
    char *names = strdup(calls);
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
        int number = (int)strtol(name, NULL, 10);
        number = number ? number : seccomp_syscall_resolve_name(name);
        require(seccomp_rule_add_array(filter, action, number, when != NULL, when) == 0, name);
    }
    free(names);
}

#define REFUSE SCMP_ACT_ERRNO(EPERM)
#define ABSENT SCMP_ACT_ERRNO(ENOSYS)
#define UNSUPPORTED SCMP_ACT_ERRNO(EOPNOTSUPP)
#define MASKED(argument, mask, value) &SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value)
#define INT_IS(argument, value) MASKED(argument, 0xFFFFFFFFU, value)

static void forbid_network(bool internet_allowed)
{
    rule(ABSENT, "io_uring_setup", NULL);
    /* A datagram pair can be pointed at any named socket; SOCK_RAW makes one too. */
    rule(REFUSE, "socketpair", MASKED(1, 0xE, SOCK_DGRAM));
    if (!internet_allowed) {
        rule(SCMP_ACT_ERRNO(EACCES), "socket connect bind", NULL);
        return;
    }
    rule(SCMP_ACT_ERRNO(EACCES), "socket", &SCMP_A0(SCMP_CMP_GT, AF_INET6));
    for (unsigned family = 0; family < AF_INET6; family++)
        if (family != AF_INET)
            rule(SCMP_ACT_ERRNO(EACCES), "socket", &SCMP_A0(SCMP_CMP_EQ, family));
}

static void forbid_the_rest(void)
{
    /* Whatever could lead the checker elsewhere or block it. */
    rule(REFUSE, "link linkat symlink symlinkat mknod mknodat", NULL);
    /* Whatever outlives the run, or holds memory or disk where the meter cannot see it. */
    rule(ABSENT, "shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl",
         NULL);
    rule(ABSENT, "mq_open mq_unlink add_key request_key keyctl memfd_create 447", NULL);
    rule(UNSUPPORTED, "fallocate setxattr lsetxattr fsetxattr removexattr lremovexattr", NULL);
    rule(UNSUPPORTED, "fremovexattr 463 466 469",
         NULL); /* setxattrat, removexattrat, file_setattr */
    struct scmp_arg_cmp hides[] = {*INT_IS(0, PR_SET_DUMPABLE), SCMP_A1(SCMP_CMP_EQ, 0)};
    require(seccomp_rule_add_array(filter, REFUSE, SCMP_SYS(prctl), 2, hides) == 0, "prctl");
    /* Whatever reaches other processes, or a terminal. */
    rule(REFUSE, "prlimit64 sched_setscheduler sched_setparam sched_setattr",
         &SCMP_A0(SCMP_CMP_NE, 0));
    rule(REFUSE, "setpriority", &SCMP_A0(SCMP_CMP_NE, 0));
    rule(REFUSE, "setpriority", &SCMP_A1(SCMP_CMP_NE, 0));
    rule(REFUSE, "ioprio_set inotify_add_watch fanotify_mark", NULL);
    rule(REFUSE, "ioctl", INT_IS(1, TIOCSTI));
    rule(REFUSE, "ioctl", INT_IS(1, TIOCLINUX));
    /* New namespaces, and kernel interfaces that no lab needs. */
    rule(REFUSE, "unshare setns bpf perf_event_open userfaultfd", NULL);
    rule(REFUSE, "clone", MASKED(0, CLONE_NEWUSER, CLONE_NEWUSER));
    rule(ABSENT, "clone3", NULL);
}

/* For code that has the uid and sees the processes of whoever grades it. */
static void guard_the_user(void)
{
    rule(REFUSE, "sched_setaffinity", &SCMP_A0(SCMP_CMP_NE, 0));
    rule(SCMP_ACT_NOTIFY, "chmod fchmod fchmodat utimensat", NULL);
    rule(ABSENT, "utime utimes futimesat 452", NULL); /* fchmodat2 */
    rule(REFUSE, "chown lchown fchown fchownat", NULL);
}

static void print_filter(bool network, enum filter_kind kind)
{
    FILE *compiled = tmpfile();
    filter = seccomp_init(SCMP_ACT_ALLOW);
    require(compiled && filter, "to start");
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2); /* a tree, which loads faster */
    forbid_network(network);
    forbid_the_rest();
    if (kind != UNBROKERED)
        rule(SCMP_ACT_NOTIFY, "openat", MASKED(2, O_TMPFILE, O_TMPFILE));
    if (kind == FOR_USER)
        guard_the_user();
    require(seccomp_export_bpf(filter, fileno(compiled)) == 0, "to export");
    seccomp_release(filter);
    rewind(compiled);
    int count = 0;
    printf("[%d][%d] = {.filter = (struct sock_filter[]){\n", network, kind);
    for (struct sock_filter op; fread(&op, sizeof op, 1, compiled) == 1; count++)
        printf("{%u, %u, %u, %uU},\n", op.code, op.jt, op.jf, op.k);
    printf("}, .len = %d},\n", count);
    fclose(compiled);
}

int main(void)
{
    seccomp_api_set(5); /* the kernel that builds need not be the one that runs */
    puts("#include <linux/filter.h>\nstatic const struct sock_fprog filters[2][3] = {");
    for (enum filter_kind kind = UNBROKERED; kind <= FOR_USER; kind++) {
        print_filter(false, kind);
        print_filter(true, kind);
    }
    puts("};");
    return fflush(stdout) != 0;
}
