#include "run/arrivals.h"
#include "run/walk.h"

/* A folder's time may not show a change that follows another within this many seconds. */
enum { CLOCK_GRAIN = 2 };

/* work/ and its folders, when they were last handed over. */
static struct list folders;
static time_t looked;

static bool anything_arrived(void)
{
    struct stat about;
    FOR_EACH (char, folder, folders)
        if (lstat(folder, &about) != 0 || about.st_ctime + CLOCK_GRAIN >= looked)
            return true;
    return !folders.count;
}

/* Some kernels let the guest make a hard link to any file, and it could swap one in at any moment.
 * So we hold the file, and see that this is its only name. */
static void give(const struct found *found, uid_t guest)
{
    char link[64], path[PATH_MAX] = "";
    struct stat about;
    int held = openat(found->folder, found->name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    snprintf(link, sizeof link, "/proc/self/fd/%d", held);
    if (fstat(held, &about) == 0 && (S_ISDIR(about.st_mode) || about.st_nlink == 1) &&
        readlink(link, path, sizeof path - 1) > 0 && !ends_with(path, " (deleted)"))
        (void)!fchownat(held, "", guest, guest, AT_EMPTY_PATH);
    close(held);
}

static bool hand_over(const struct found *found, void *guest)
{
    if (S_ISDIR(found->about.st_mode))
        list_add(&folders, format("%s", found->path));
    if (found->about.st_uid != *(uid_t *)guest)
        give(found, *(uid_t *)guest);
    return true;
}

void arrivals_hand_over(const struct sandbox *sandbox)
{
    if (!sandbox->isolation.guest || !anything_arrived())
        return;
    list_free(&folders);
    looked = time(NULL);
    walk_live(sandbox->work, hand_over, (void *)&sandbox->isolation.guest);
}

static bool pass_group_on(const struct found *found, void *unused)
{
    if (S_ISDIR(found->about.st_mode))
        fchmodat(found->folder, found->name, (found->about.st_mode & 07777) | S_ISGID,
                 AT_SYMLINK_NOFOLLOW);
    return true;
}

void arrivals_expect(const struct sandbox *sandbox)
{
    if (!sandbox->alone && !sandbox->isolation.namespaces)
        walk_live(sandbox->work, pass_group_on, NULL);
}
