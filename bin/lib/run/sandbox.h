/* What one piece of confined code may do, and how it is kept apart. */
#pragma once

#include "base/base.h"

/* What all the runs of one step share. */
struct isolation {
    bool namespaces; /* if not, the machine is shared: we take turns, and rely on the guest's uid */
    bool own_network;
    uid_t guest;          /* who confined code runs as, where we are root; or 0 */
    struct list services; /* the ports and abstract sockets that others were listening on */
};

struct sandbox {
    /* Absolute. TEMPORARY holds home/, and with namespaces what stands for /tmp and the like. */
    const char *work, *temporary;
    struct list reads;
    bool network;
    bool closes_memory; /* its program is a JVM with our agent */
    bool alone;         /* it shares TEMPORARY and IPC with no other program of the step */
    struct isolation isolation;

    const char *user;         /* its name in /etc/passwd */
    struct list writable;     /* WORK, and the folders of TEMPORARY */
    struct list mount_points; /* in those folders */
    int requests;             /* readable when sandbox_serve has something to do; or -1 */
};

/* The system's programs, libraries and settings, which all confined code may read. Not all of /usr,
 * since people keep projects in /usr/src and /usr/local/src. */
#define SYSTEM_FOLDERS                                                                             \
    LIST("/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec",          \
         "/usr/include", "/usr/share", "/usr/local/bin", "/usr/local/lib", "/usr/local/libexec",   \
         "/usr/local/include", "/usr/local/share", "/bin", "/sbin", "/lib", "/lib32", "/lib64",    \
         "/usr/games", "/usr/local/sbin", "/usr/local/etc", "/usr/src/googletest", "/var/lib/ghc", \
         "/var/lib/texmf", "/etc", "/sys/devices/system/cpu", "/run/systemd/resolve")

/* Where any user of a machine may write. */
#define SHARED_FOLDERS                                                                             \
    LIST("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock", "/var/crash")

/* Could confined code that is given READS read PATH? */
static inline bool confine_reveals(const char *path, struct list reads)
{
    FOR_EACH (char, folder, reads)
        if (path_within(path_absolute(path), path_absolute(folder)))
            return true;
    return path_within_any(path_absolute(path), SYSTEM_FOLDERS);
}
