#include "run/oom.h"
#include "base/base.h"

/* What follows MARK on the first line of PATH that holds it, or NULL. */
static char *text_after(const char *path, const char *mark)
{
    char line[PATH_MAX], *found = NULL;
    FILE *file = fopen(path, "re");
    while (file && !found && fgets(line, sizeof line, file))
        found = strstr(line, mark);
    if (file)
        fclose(file);
    return found ? trimmed(found + strlen(mark)) : NULL;
}

static const char *count_in_group(const char *mark, const char *root, const char *file)
{
    const char *group = text_after("/proc/self/cgroup", mark);
    return group ? text_after(format("%s/%s/%s", root, group, file), "oom_kill ") : NULL;
}

long oom_kills(void)
{
    const char *count = count_in_group("0::/", "/sys/fs/cgroup", "memory.events");
    if (!count)
        count = count_in_group(":memory:/", "/sys/fs/cgroup/memory", "memory.oom_control");
    if (!count)
        count = text_after("/proc/vmstat", "oom_kill ");
    return count ? strtol(count, NULL, 10) : 0;
}
