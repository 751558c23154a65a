#include "base/scratch.h"
#include "base/digest.h"
#include "base/path.h"

enum { RANDOM_SIZE = 6, LINK_DIGEST_SIZE = 12 };

/* Machines that share a folder over a network do not see each other's locks on it. */
static const char *folder_prefix(void)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    return format(".makegrade-%.6s-", digest_of(text_of(host)));
}

static const char *link_prefix(void)
{
    return format("makegrade-%d-", (int)geteuid());
}

static int open_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static bool is_still_at(int folder, const char *path)
{
    struct stat held, named;
    return fstat(folder, &held) == 0 && lstat(path, &named) == 0 && held.st_ino == named.st_ino;
}

/* A sweep may take the folder before we have locked it. Where nothing can be locked, nothing is
 * swept either. */
char *scratch_make(const char *parent)
{
    for (;;) {
        char *path = folder_make_unique(path_join(parent, folder_prefix()));
        int folder = open_folder(path);
        if (folder < 0 && errno == ENOENT)
            continue;
        if (folder < 0)
            die_errno("cannot open %s", path);
        bool taken = flock(folder, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!taken && is_still_at(folder, path))
            return path;
        close(folder);
    }
}

char *scratch_link_name(const char *parent, const char *target)
{
    return format("%s/%s%.*s", parent, link_prefix(), LINK_DIGEST_SIZE, digest_of(text_of(target)));
}

static void sweep_folder(const char *path)
{
    struct stat about;
    int folder = open_folder(path);
    if (folder < 0)
        return;
    if (fstat(folder, &about) == 0 && about.st_uid == geteuid() &&
        flock(folder, LOCK_EX | LOCK_NB) == 0 && is_still_at(folder, path))
        folder_try_remove(path);
    close(folder);
}

/* Make can hold no lock for us, but it has no use for a link whose folder is gone. */
static void sweep_link(const char *path)
{
    struct stat about;
    if (lstat(path, &about) == 0 && S_ISLNK(about.st_mode) && about.st_uid == geteuid() &&
        stat(path, &about) != 0 && errno == ENOENT)
        unlink(path);
}

static bool has_form(const char *name, const char *prefix, size_t rest)
{
    return starts_with(name, prefix) && strlen(name) == strlen(prefix) + rest;
}

void scratch_sweep_in(const char *parent)
{
    const char *folders = folder_prefix(), *links = link_prefix();
    DIR *listing = opendir(parent);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (has_form(entry->d_name, folders, RANDOM_SIZE))
            sweep_folder(path_join(parent, entry->d_name));
        else if (has_form(entry->d_name, links, LINK_DIGEST_SIZE))
            sweep_link(path_join(parent, entry->d_name));
    closedir(listing);
}

void scratch_sweep(void)
{
    if (!same(folder_temporary(), "/tmp"))
        scratch_sweep_in(folder_temporary());
    scratch_sweep_in("/tmp");
    scratch_sweep_in("/dev/shm");
}
