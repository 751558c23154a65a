#include "run/linux/caller.h"
#include "run/guest.h"

/* What we hold of it stays true, since a JVM can neither become another program nor change its
 * folder. */
static struct {
    pid_t process;
    int memory;
} closed;

static bool is_closed(pid_t caller)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d", closed.process, caller);
    return closed.process && exists(path);
}

static int open_as_guest(const struct sandbox *sandbox, const char *path, int flags)
{
    uid_t guest = sandbox->isolation.guest;
    look_as(guest ? guest : geteuid(), guest ? guest : getegid());
    int file = open(path, flags | O_CLOEXEC);
    look_as(geteuid(), getegid());
    return file;
}

int caller_open_memory(const struct sandbox *sandbox, pid_t caller)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/mem", caller);
    return is_closed(caller) ? dup(closed.memory) : open_as_guest(sandbox, path, O_RDONLY);
}

int caller_open_path(const struct sandbox *sandbox, pid_t caller, const char *name)
{
    char path[PATH_MAX];
    if (is_closed(caller))
        snprintf(path, sizeof path, "%s/%s", *name == '/' ? "" : sandbox->work, name);
    else
        snprintf(path, sizeof path, "/proc/%d/%s/%s", caller, *name == '/' ? "root" : "cwd", name);
    return open_as_guest(sandbox, path, O_PATH);
}

bool caller_may_close(const struct sandbox *sandbox, pid_t caller)
{
    if (!sandbox->closes_memory || closed.process)
        return false;
    closed.memory = caller_open_memory(sandbox, caller);
    closed.process = caller;
    return true;
}

void caller_forget(void)
{
    if (closed.process)
        close(closed.memory);
    closed.process = 0;
}
