#include "ordinary.h"

#include <semaphore.h>

int main(void)
{
    char name[32];
    sprintf(name, "/turn-%d", getpid());
    sem_t *turn = sem_open(name, O_CREAT, 0600, 0);
    assert(turn != SEM_FAILED);
    if (fork() == 0)
        return sem_post(sem_open(name, 0));
    assert(sem_wait(turn) == 0 && sem_unlink(name) == 0);
    puts("ok");
}
