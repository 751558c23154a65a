#include "ordinary.h"

int main(void)
{
    pid_t job = fork();
    if (job == 0)
        return pause();
    int status;
    assert(job > 0 && setpgid(job, job) == 0 && kill(-job, SIGSTOP) == 0);
    assert(waitpid(job, &status, WUNTRACED) == job && WIFSTOPPED(status));
    assert(kill(-job, SIGCONT) == 0 && kill(-job, SIGTERM) == 0);
    assert(WTERMSIG(status_of(job)) == SIGTERM);
    puts("ok");
}
