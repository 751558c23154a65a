#include "ordinary.h"

#include <pty.h>

int main(void)
{
    int terminal;
    pid_t child = forkpty(&terminal, NULL, NULL, NULL);
    if (child == 0) {
        assert(isatty(0) && ttyname(0) && tcgetpgrp(0) == getpid());
        say(open("/dev/tty", O_WRONLY), "$ ");
        pause();
    }
    assert(child > 0);
    hear(terminal, "$ ");
    say(terminal, "\003");
    assert(WTERMSIG(status_of(child)) == SIGINT);
    puts("ok");
}
