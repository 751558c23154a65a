#include "ordinary.h"

#include <sys/ptrace.h>

static long watched = 1;

int main(void)
{
    pid_t child = fork();
    if (child == 0) {
        watched = 42;
        assert(ptrace(PTRACE_TRACEME, 0, 0, 0) == 0);
        return raise(SIGSTOP);
    }
    assert(WIFSTOPPED(status_of(child)) && ptrace(PTRACE_PEEKDATA, child, &watched, 0) == 42);
    assert(ptrace(PTRACE_CONT, child, 0, 0) == 0 && status_of(child) == 0);
    puts("ok");
}
