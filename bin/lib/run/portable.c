/* Systems other than Linux: a student's own build works, within the kernel's per-process limits,
 * and nothing can be confined. */
#include "run/confine.h"
#include "run/tree.h"

void tree_begin(void)
{
}

void tree_follow_parent(void)
{
}

struct usage tree_usage(double memory_mib, bool with_files)
{
    return (struct usage){0};
}

bool tree_kill(void)
{
    return false;
}

double tree_peak_mib(long maxrss)
{
    return (double)maxrss / (1024 * 1024); /* macOS counts in bytes */
}

const char *confine_refusal(void)
{
    return "only Linux can";
}

struct list confine_system(void)
{
    return (struct list){0};
}

bool confine_reveals(const char *path, struct list reads)
{
    return true;
}

bool confine_relies_on_modes(void)
{
    return false;
}

uid_t guest_claim(void)
{
    return 0;
}

char *guest_folder(uid_t guest, const char *parent)
{
    return folder_make_unique(path_join(parent ? parent : folder_temporary(), ".makegrade-"));
}

struct list guest_strays(uid_t guest)
{
    return (struct list){0};
}

void sandbox_prepare(struct sandbox *sandbox, struct spawn *spawn)
{
    die("this machine cannot confine: %s", confine_refusal());
}

void sandbox_started(struct sandbox *sandbox)
{
}

void sandbox_serve(struct sandbox *sandbox)
{
}
