#include "ordinary.h"

#include <sys/file.h>

int main(void)
{
    int file = creat("lock", 0644);
    assert(flock(file, LOCK_EX) == 0 && lockf(file, F_LOCK, 0) == 0);
    pid_t child = fork();
    if (child == 0) {
        int again = open("lock", O_WRONLY);
        assert(flock(again, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK);
        return lockf(again, F_TLOCK, 0) == 0;
    }
    assert(status_of(child) == 0);
    puts("ok");
}
