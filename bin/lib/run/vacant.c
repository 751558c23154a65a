#include "run/vacant.h"

enum { REMEMBERED = 16 };

static struct stat vacancies[REMEMBERED];
static unsigned seen;

bool is_vacant(const struct stat *about)
{
    for (const struct stat *each = vacancies; each < vacancies + REMEMBERED; each++)
        if (each->st_ino == about->st_ino && each->st_dev == about->st_dev &&
            memcmp(&each->st_ctim, &about->st_ctim, sizeof about->st_ctim) == 0)
            return true;
    return false;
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

struct list names_or_vacancy(DIR *listing)
{
    struct stat about;
    bool settled = fstat(dirfd(listing), &about) == 0 && has_settled(about.st_ctim);
    struct list names = folder_names_in(listing);
    if (settled && !names.count)
        vacancies[seen++ % REMEMBERED] = about;
    return names;
}
