#include "ordinary.h"

#include <sys/mman.h>

int main(void)
{
    int memory = memfd_create("buffer", MFD_ALLOW_SEALING);
    say(memory, "sealed");
    assert(fcntl(memory, F_ADD_SEALS, F_SEAL_WRITE) == 0 && lseek(memory, 0, SEEK_SET) == 0);
    hear(memory, "sealed");
    puts("ok");
}
