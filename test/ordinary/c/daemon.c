#include "ordinary.h"

int main(void)
{
    int ends[2];
    assert(pipe(ends) == 0);
    if (fork() == 0) {
        assert(daemon(0, 0) == 0);
        say(ends[1], "detached");
        return 0;
    }
    close(ends[1]);
    hear(ends[0], "detached");
    puts("ok");
}
