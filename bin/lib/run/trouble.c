#include "run/trouble.h"
#include "run/oom.h"

#include <sys/statvfs.h>

enum { NEARLY_FULL_MIB = 1, FEWEST_FILES = 16 };

static struct {
    double disk_mib;
    long oom_kills;
    const char *shortage; /* the first that was seen */
} watch;

static const char *shortage_in(const char *folder, const char *whose, double needed_mib)
{
    struct statvfs disk;
    /* A file system that does not count its blocks or files gives a total of 0. */
    if (statvfs(folder, &disk) != 0 || !disk.f_blocks)
        return NULL;
    double free_mib = (double)disk.f_bavail * (double)disk.f_frsize / MIB;
    if (disk.f_files && disk.f_favail < FEWEST_FILES)
        return format("the disk of %s is too full: it had room for %d more files. Remove some",
                      whose, (int)disk.f_favail);
    if (free_mib >= needed_mib)
        return NULL;
    return format("the disk of %s is too full: it had %.1f MiB free%s. Make room", whose, free_mib,
                  watch.disk_mib > 0 ? format(", and the step may use %g MiB", watch.disk_mib)
                                     : "");
}

static void require_room(double mib)
{
    if (!watch.shortage)
        watch.shortage = shortage_in(".", "the step's folder", mib);
    if (!watch.shortage)
        watch.shortage = shortage_in(folder_temporary(), "the temporary folder", mib);
}

void trouble_begin(double disk_mib)
{
    watch.disk_mib = disk_mib;
    watch.oom_kills = oom_kills();
    require_room(fmax(disk_mib, NEARLY_FULL_MIB));
}

void trouble_sample(void)
{
    require_room(NEARLY_FULL_MIB);
}

const char *trouble_fault(bool killed)
{
    if (killed && oom_kills() > watch.oom_kills)
        return "the machine ran out of memory, and killed a program that was within the step's "
               "`memory`. Close other programs, or give the machine more";
    trouble_sample();
    return watch.shortage;
}

const char *trouble_doubt(struct ending ending)
{
    /* We do not see how a program's own children end, so the victim may have been one of them. */
    if (oom_kills() > watch.oom_kills)
        return "The machine ran out of memory during this step, which may have cost points.";
    if (ending.starved)
        return "The machine was very busy during this step, which may have cost points.";
    return NULL;
}
