#include "ordinary.h"

#include <sys/sem.h>

int main(void)
{
    int id = semget(IPC_PRIVATE, 1, 0600);
    assert(id >= 0);
    if (fork() == 0)
        return semop(id, &(struct sembuf){.sem_op = 1}, 1);
    assert(semop(id, &(struct sembuf){.sem_op = -1}, 1) == 0 && semctl(id, 0, IPC_RMID) == 0);
    puts("ok");
}
