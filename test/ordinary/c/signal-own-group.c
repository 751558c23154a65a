#include "ordinary.h"

static volatile sig_atomic_t caught;

static void count(int number)
{
    caught++;
}

int main(void)
{
    assert(getpgrp() == getpid() || setpgid(0, 0) == 0);
    signal(SIGUSR1, count);
    assert(kill(0, SIGUSR1) == 0 && sigqueue(getpid(), SIGUSR1, (union sigval){0}) == 0);
    assert(caught == 2);
    puts("ok");
}
