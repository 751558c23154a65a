#include "run/live.h"
#include "run/step.h"

void live_add(const char *data, size_t size)
{
    const char *path = step_facts()->live;
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    struct stat about;
    if (file < 0)
        return;
    if (fstat(file, &about) == 0 && about.st_size < LIVE_LIMIT)
        file_write_all(file, data, size);
    close(file);
}
