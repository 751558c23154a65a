#include "run/vacant.h"

enum { REMEMBERED = 16 };

static struct memory {
    struct stat about;
    struct list names;
} memories[REMEMBERED];
static unsigned seen;

static const struct memory *recall(const struct stat *about)
{
    for (const struct memory *each = memories; each < memories + REMEMBERED; each++)
        if (each->about.st_ino == about->st_ino && each->about.st_dev == about->st_dev &&
            memcmp(&each->about.st_ctim, &about->st_ctim, sizeof about->st_ctim) == 0)
            return each;
    return NULL;
}

bool is_vacant(const struct stat *about)
{
    const struct memory *memory = recall(about);
    return memory && !memory->names.count;
}

/* A second change within one tick of the file system's clock would not show in the folder's time.
 */
static bool has_settled(struct timespec changed)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    double age =
        difftime(now.tv_sec, changed.tv_sec) + (double)(now.tv_nsec - changed.tv_nsec) / 1e9;
    return age > (changed.tv_nsec ? 0.02 : 2);
}

static struct list copy_of(struct list names)
{
    struct list copy = {0};
    FOR_EACH (char, name, names)
        list_add(&copy, substring(name, strlen(name)));
    return copy;
}

struct list names_or_vacancy(DIR *listing)
{
    struct stat about;
    if (fstat(dirfd(listing), &about) != 0 || !has_settled(about.st_ctim))
        return folder_names_in(listing);
    if (!recall(&about)) {
        struct memory *oldest = &memories[seen++ % REMEMBERED];
        list_free(&oldest->names);
        *oldest = (struct memory){about, folder_names_in(listing)};
    }
    return copy_of(recall(&about)->names);
}
