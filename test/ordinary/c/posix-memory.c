#include "ordinary.h"

#include <sys/mman.h>

int main(void)
{
    char name[32];
    sprintf(name, "/memory-%d", getpid());
    int memory = shm_open(name, O_CREAT | O_RDWR, 0600);
    assert(ftruncate(memory, 4096) == 0);
    strcpy(mmap(NULL, 4096, PROT_WRITE, MAP_SHARED, memory, 0), "shared");
    hear(shm_open(name, O_RDONLY, 0), "shared");
    assert(shm_unlink(name) == 0);
    puts("ok");
}
