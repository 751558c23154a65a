#include "ordinary.h"

int main(void)
{
    assert(mkfifo("pipe", 0600) == 0);
    if (fork() == 0) {
        say(open("pipe", O_WRONLY), "through");
        return 0;
    }
    hear(open("pipe", O_RDONLY), "through");
    puts("ok");
}
