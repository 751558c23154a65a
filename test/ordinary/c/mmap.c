#include "ordinary.h"

#include <sys/mman.h>

int main(void)
{
    int file = open("data", O_CREAT | O_RDWR, 0644);
    assert(posix_fallocate(file, 0, 4096) == 0);
    char *page = mmap(NULL, 4096, PROT_WRITE, MAP_SHARED, file, 0);
    assert(msync(strcpy(page, "mapped"), 4096, MS_SYNC) == 0);
    hear(file, "mapped");

    /* An allocator reserves far more than it touches. */
    char *arena = mmap(NULL, 1UL << 34, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(arena != MAP_FAILED && mprotect(arena, 4096, PROT_READ | PROT_WRITE | PROT_EXEC) == 0);
    puts("ok");
}
