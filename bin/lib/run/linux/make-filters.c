/* Prints filters.h: the seccomp filters, compiled when makegrade is built, because compiling one
 * costs more than all the rest of confining a command. */
#include "base/libc.h"
#include "run/linux/filter-kinds.h"

#include <linux/filter.h>
#include <sched.h>
#include <seccomp.h>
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

/* WHEN may be NULL. */
static void rule(uint32_t action, const char *calls, const struct scmp_arg_cmp *when)
{
    char *names = strdup(calls);
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " "))
        require(seccomp_rule_add_array(filter, action, seccomp_syscall_resolve_name(name),
                                       when != NULL, when) == 0,
                name);
    free(names);
}

static void rule_on_two(uint32_t action, int call, const struct scmp_arg_cmp *first,
                        const struct scmp_arg_cmp *second)
{
    require(seccomp_rule_add(filter, action, call, 2, *first, *second) == 0, "two conditions");
}

#define REFUSE SCMP_ACT_ERRNO(EPERM)
#define PRETEND SCMP_ACT_ERRNO(0)
#define MASKED(argument, mask, value) &SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value)
#define INT_IS(argument, value) MASKED(argument, 0xFFFFFFFFU, value)

static void add_socket_rules(enum filter_kind kind)
{
    /* Other families, such as a virtual machine's sockets, belong to no namespace. */
    rule(SCMP_ACT_ERRNO(EAFNOSUPPORT), "socket", &SCMP_A0(SCMP_CMP_GT, AF_NETLINK));
    for (unsigned family = AF_INET + 1; family < AF_NETLINK; family++)
        if (family != AF_INET6)
            rule(SCMP_ACT_ERRNO(EAFNOSUPPORT), "socket", &SCMP_A0(SCMP_CMP_EQ, family));
    if (kind == UNWATCHED)
        return;
    bool watched = kind == WATCHED || kind == WATCHED_BUT_SENDING;
    uint32_t action = watched ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EACCES);
    rule(action, "socket", &SCMP_A0(SCMP_CMP_EQ, AF_INET));
    rule(action, "socket", &SCMP_A0(SCMP_CMP_EQ, AF_INET6));
    if (watched) {
        rule(action, "connect", NULL);
        rule_on_two(action, SCMP_SYS(prctl), INT_IS(0, PR_SET_DUMPABLE),
                    &SCMP_A2(SCMP_CMP_EQ, CLOSING_MEMORY));
        rule_on_two(PRETEND, SCMP_SYS(setsockopt), INT_IS(1, SOL_SOCKET), INT_IS(2, SO_DONTROUTE));
    }
    if (kind == WATCHED) {
        rule(action, "sendmmsg", NULL);
        rule(action, "sendto", &SCMP_A4(SCMP_CMP_NE, 0));
        rule(action, "sendmsg", &SCMP_A0(SCMP_CMP_NE, HANDOVER));
    } else if (kind == NO_SOCKETS) {
        rule(action, "socket", &SCMP_A0(SCMP_CMP_EQ, AF_UNIX));
        /* A datagram pair can be pointed at any named socket; SOCK_RAW makes one too. */
        rule(action, "socketpair", MASKED(1, 0xE, SOCK_DGRAM));
    }
}

static void add_other_rules(void)
{
    /* Whatever would get round these rules or the meter, or outlive the step. */
    rule(SCMP_ACT_ERRNO(ENOSYS), "io_uring_setup add_key request_key keyctl", NULL);
    rule(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate",
         MASKED(1, FALLOC_FL_KEEP_SIZE | FALLOC_FL_PUNCH_HOLE, FALLOC_FL_KEEP_SIZE));
    rule_on_two(PRETEND, SCMP_SYS(prctl), INT_IS(0, PR_SET_DUMPABLE),
                &SCMP_A2(SCMP_CMP_NE, CLOSING_MEMORY));
    /* Whatever reaches a terminal, or the supervisor, which is the first process of its namespace.
     */
    rule(REFUSE, "ioctl", INT_IS(1, TIOCSTI));
    rule(REFUSE, "ioctl", INT_IS(1, TIOCLINUX));
    rule(REFUSE, "prlimit64", INT_IS(0, 1));
    /* Kernel interfaces that no lab needs. */
    rule(REFUSE, "bpf perf_event_open userfaultfd", NULL);
    rule(REFUSE, "unshare clone", MASKED(0, CLONE_NEWUSER, CLONE_NEWUSER));
    rule(SCMP_ACT_ERRNO(ENOSYS), "clone3", NULL);
}

static scmp_filter_ctx filter_for(enum filter_kind kind, uint32_t architecture)
{
    filter = seccomp_init(SCMP_ACT_ALLOW);
    require(filter, "to start");
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2); /* a tree, which loads faster */
    if (architecture != SCMP_ARCH_NATIVE)
        require(!seccomp_arch_add(filter, architecture) &&
                    !seccomp_arch_remove(filter, SCMP_ARCH_NATIVE),
                "x86");
    if (kind == NO_QUEUES) {
        rule(SCMP_ACT_ERRNO(ENOSYS), "mq_open", NULL);
        return filter;
    }
    if (architecture == SCMP_ARCH_NATIVE)
        add_socket_rules(kind);
    else if (kind != UNWATCHED) /* its socket calls hide their arguments */
        rule(SCMP_ACT_ERRNO(EACCES), "socket connect sendto sendmsg sendmmsg", NULL);
    add_other_rules();
    return filter;
}

static void print_filter(enum filter_kind kind)
{
    FILE *compiled = tmpfile();
    scmp_filter_ctx whole = filter_for(kind, SCMP_ARCH_NATIVE);
    if (seccomp_arch_native() == SCMP_ARCH_X86_64) /* systems courses compile with -m32 */
        require(seccomp_merge(whole, filter_for(kind, SCMP_ARCH_X86)) == 0, "to merge");
    require(compiled && seccomp_export_bpf(whole, fileno(compiled)) == 0, "to export");
    seccomp_release(whole);
    rewind(compiled);
    int count = 0;
    puts("{.filter = (struct sock_filter[]){");
    for (struct sock_filter op; fread(&op, sizeof op, 1, compiled) == 1; count++)
        printf("{%u, %u, %u, %uU},\n", op.code, op.jt, op.jf, op.k);
    printf("}, .len = %d},\n", count);
    fclose(compiled);
}

int main(void)
{
    seccomp_api_set(5); /* the kernel that builds need not be the one that runs */
    puts("#include <linux/filter.h>\nstatic const struct sock_fprog filters[] = {");
    for (enum filter_kind kind = UNWATCHED; kind < FILTER_KINDS; kind++)
        print_filter(kind);
    puts("};");
    return fflush(stdout) != 0;
}
