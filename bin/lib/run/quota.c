#include "run/quota.h"
#include "run/guest.h"

enum { MOST_ENTRIES = 20000 };

struct measure {
    double mib, entries, most_entries;
    jv *sizes;
};

static void unlock(const char *path, const struct stat *about)
{
    mode_t needed = S_ISDIR(about->st_mode) ? S_IRWXU : S_ISREG(about->st_mode) ? S_IRUSR : 0;
    if ((about->st_mode & needed) != needed)
        chmod(path, (about->st_mode & 0777) | needed);
}

static bool count(const char *name, const char *path, const struct stat *about, void *context)
{
    struct measure *measure = context;
    measure->mib += S_ISREG(about->st_mode) ? (double)about->st_size / MIB : 0;
    measure->entries++;
    if (measure->sizes)
        json_set(measure->sizes, path, jv_number((double)about->st_size));
    else
        unlock(path, about);
    return measure->entries <= measure->most_entries;
}

static bool measure_all(struct list paths, struct measure *measure)
{
    bool whole = true;
    struct stat about;
    FOR_EACH (char, path, paths)
        if (lstat(path, &about) == 0 && count(path, path, &about, measure) &&
            S_ISDIR(about.st_mode))
            whole &= folder_walk(path, count, measure);
    return whole;
}

struct quota quota_begin(struct list folders, uid_t guest)
{
    struct quota quota = {.folders = folders, .guest = guest, .sizes = jv_object()};
    struct measure measure = {.most_entries = 1e18, .sizes = &quota.sizes};
    if (!measure_all(folders, &measure))
        die("%s has folders nested more than %d deep", (char *)folders.items[0],
            FOLDER_DEPTH_LIMIT);
    quota.mib = measure.mib;
    quota.entries = measure.entries;
    return quota;
}

bool quota_exceeded(const struct quota *quota, double limit_mib)
{
    struct measure measure = {.most_entries = quota->entries + MOST_ENTRIES};
    struct list strays = guest_strays(quota->guest);
    bool whole = measure_all(quota->folders, &measure) && measure_all(strays, &measure);
    list_free(&strays);
    return !whole || measure.entries > measure.most_entries ||
           measure.mib - quota->mib >= limit_mib;
}

static bool take_back(const char *name, const char *path, const struct stat *about, void *sizes)
{
    jv before = json_get(*(jv *)sizes, path);
    if (!json_is(before, JV_KIND_NUMBER)) {
        folder_remove(path);
        return false;
    }
    off_t size = (off_t)jv_number_value(before);
    if (S_ISREG(about->st_mode) && about->st_size > size + MIB && truncate(path, size) != 0)
        file_remove(path);
    return true;
}

void quota_roll_back(const struct quota *quota)
{
    FOR_EACH (char, folder, quota->folders)
        folder_walk(folder, take_back, (void *)&quota->sizes);
}

void quota_end(struct quota *quota)
{
    FOR_EACH (char, stray, guest_strays(quota->guest))
        folder_remove(stray);
    jv_free(quota->sizes);
}
