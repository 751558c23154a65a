#include "ordinary.h"

#include <sys/shm.h>

int main(void)
{
    int id = shmget(ftok(".", 'm'), 4096, IPC_CREAT | 0600), *shared = shmat(id, NULL, 0);
    assert(shared != (void *)-1);
    pid_t child = fork();
    if (child == 0) {
        *shared = 42;
        return 0;
    }
    assert(status_of(child) == 0 && *shared == 42 && shmctl(id, IPC_RMID, NULL) == 0);
    puts("ok");
}
