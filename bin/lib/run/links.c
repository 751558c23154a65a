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
static bool leads_out(const char *target, const char *root, int depth)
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

static void replace(const struct found *found, const char *target)
{
    int folder = found->folder;
    const char *name = found->name;
    if (unlinkat(folder, name, 0) == 0 &&
        (*target ? symlinkat(target, folder, name) : mkfifoat(folder, name, 0644)) == 0)
        (void)!fchownat(folder, name, found->about.st_uid, found->about.st_gid,
                        AT_SYMLINK_NOFOLLOW);
}

static bool is_link_or_pipe(const struct found *found)
{
    return S_ISLNK(found->about.st_mode) || S_ISFIFO(found->about.st_mode);
}

/* Runs may overlap, and one must not take another's links for the checker's. So the first writes
 * down what it found, and that holds until the last has made the folders safe. */
static const char *shared_list(const struct links *links)
{
    return path_join(links->step, ".links");
}

struct links links_begin(const char *step)
{
    struct links links = {step, -1, jv_object()};
    if (!step)
        return links;
    const char *lock = path_join(step, ".runs");
    links.presence = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (links.presence < 0)
        die_errno("cannot write %s", lock);
    flock(links.presence, LOCK_SH);
    return links;
}

void links_rearm(struct links *links, const struct found *found)
{
    if (!is_link_or_pipe(found))
        return;
    char *target = link_target(found->folder, found->name);
    json_set_text(&links->checkers, found->path, target);
    if (starts_with(target, NOWHERE))
        replace(found, target + strlen(NOWHERE));
    free(target);
}

void links_share(const struct links *links)
{
    if (!links->step)
        return;
    struct text list = json_line(links->checkers);
    int file = open(shared_list(links), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0 ? errno != EEXIST : !file_write_all(file, list.data, list.size) || close(file))
        die_errno("cannot write %s", shared_list(links));
}

void links_leave(struct links *links)
{
    links->last = !links->step || flock(links->presence, LOCK_EX | LOCK_NB) == 0;
    if (links->last && links->step)
        links->checkers = exists(shared_list(links)) ? json_load(shared_list(links)) : jv_object();
}

void links_disarm(const struct links *links, const struct found *found)
{
    /* Another run may still be using a link or a pipe, so they are left to the last. */
    if (!links->last || !is_link_or_pipe(found))
        return;
    char *target = link_target(found->folder, found->name);
    if (!json_equal(json_get(links->checkers, found->path), jv_string(target)) &&
        (!*target || leads_out(target, found->root, found->depth)))
        replace(found, format(NOWHERE "%s", target));
    free(target);
}

void links_end(struct links *links)
{
    if (links->step && links->last)
        file_remove(shared_list(links));
    if (links->step)
        close(links->presence);
    jv_free(links->checkers);
}
