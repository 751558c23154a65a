#include "ordinary.h"

int main(void)
{
    int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        pid_t child = fork();
        if (child == 0)
            return raise(fatal[i]);
        assert(WTERMSIG(status_of(child)) == fatal[i]);
    }
    puts("ok");
}
