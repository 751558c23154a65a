/* usage: deny [namespaces] [landlock] -- COMMAND
 * Runs COMMAND as on a machine that lacks those, such as Gradescope's containers. */
#define _GNU_SOURCE
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void deny_namespaces(scmp_filter_ctx filter)
{
    unsigned flags[] = {CLONE_NEWUSER, CLONE_NEWNS, CLONE_NEWPID, CLONE_NEWNET};
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(setns), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(mount), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                         SCMP_A0(SCMP_CMP_MASKED_EQ, flags[i], flags[i]));
}

int main(int argc, char **argv)
{
    enum { FIRST_LANDLOCK_CALL = 444, LAST_LANDLOCK_CALL = 446 };
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    for (argv++; *argv && strcmp(*argv, "--") != 0; argv++) {
        if (strcmp(*argv, "namespaces") == 0)
            deny_namespaces(filter);
        else
            for (int call = FIRST_LANDLOCK_CALL; call <= LAST_LANDLOCK_CALL; call++)
                seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0);
    }
    if (*argv && seccomp_load(filter) == 0)
        execvp(argv[1], argv + 1);
    perror("deny");
    return 125;
}
