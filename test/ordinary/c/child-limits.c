#include "ordinary.h"

#include <sys/resource.h>

int main(void)
{
    pid_t child = fork();
    if (child == 0)
        return pause();
    struct rlimit few = {16, 16};
    assert(child > 0 && prlimit(child, RLIMIT_NOFILE, &few, NULL) == 0);
    assert(setpriority(PRIO_PROCESS, child, 19) == 0);
    assert(kill(child, SIGKILL) == 0 && WTERMSIG(status_of(child)) == SIGKILL);
    puts("ok");
}
