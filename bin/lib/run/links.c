#include "run/links.h"

/* Nothing lies beneath /dev/null. A named pipe is remembered as an empty target. */
#define NOWHERE "/dev/null/"

char *link_target(int folder, const char *name)
{
    char target[PATH_MAX];
    ssize_t size = readlinkat(folder, name, target, sizeof target);
    return substring(target, size > 0 ? (size_t)size : 0);
}

/* A ".." after a name counts as leading out, since that name may be a link itself. */
bool link_leads_out(const char *target, const char *root, int depth)
{
    if (*target == '/' && !path_within(target, root))
        return !starts_with(target, NOWHERE);
    bool descending = *target == '/', out = depth < 0;
    struct list parts = list_split(target, "/");
    FOR_EACH (char, part, parts) {
        if (same(part, ".."))
            out |= descending || depth-- == 0;
        else
            descending |= !same(part, ".");
    }
    list_free(&parts);
    return out;
}

static void replace(int folder, const char *name, const struct stat *about, const char *target)
{
    if (unlinkat(folder, name, 0) == 0 &&
        (*target ? symlinkat(target, folder, name) : mkfifoat(folder, name, 0644)) == 0)
        (void)!fchownat(folder, name, about->st_uid, about->st_gid, AT_SYMLINK_NOFOLLOW);
}

void link_disarm(int folder, const char *name, const struct stat *about)
{
    replace(folder, name, about, format(NOWHERE "%s", link_target(folder, name)));
}

void link_rearm(int folder, const char *name, const struct stat *about)
{
    char *target = link_target(folder, name);
    if (starts_with(target, NOWHERE))
        replace(folder, name, about, target + strlen(NOWHERE));
    free(target);
}
