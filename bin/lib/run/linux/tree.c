/* We are a subreaper, so whatever a command starts stays beneath us in /proc however it detaches.
 */
#include "run/tree.h"
#include "run/guest.h"

#include <sys/prctl.h>

enum kin { UNKNOWN, OURS, FOREIGN };

struct process {
    pid_t id, parent;
    enum kin kin;
    char state;
    long ticks, threads, pages;
};

/* The latest scan, in order of id. A process once found foreign is not read again. */
static struct table {
    struct process *at;
    size_t count;
} known;

static uid_t orphans_uid; /* 0 where we are a subreaper */
static double anonymous_mib_before;

static bool read_small(const char *path, char *buffer, size_t size)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t got = read(file, buffer, size - 1);
    close(file);
    buffer[got > 0 ? got : 0] = '\0';
    return got > 0;
}

static bool read_stat(const char *path, struct process *process)
{
    enum { PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, THREADS = 20, PAGES = 24 }; /* proc(5) */
    char line[1024], *at;
    if (!read_small(path, line, sizeof line) || !(at = strrchr(line, ')')) || !at[1])
        return false;
    process->state = at[2];
    at += 3;
    for (int field = PARENT; field <= PAGES; field++) {
        long value = strtol(at, &at, 10);
        if (field == PARENT)
            process->parent = (pid_t)value;
        if (field >= FIRST_TIME && field <= LAST_TIME)
            process->ticks += value;
        if (field == THREADS)
            process->threads = value;
        process->pages = value;
    }
    return true;
}

static int by_id(const void *a, const void *b)
{
    return ((const struct process *)a)->id - ((const struct process *)b)->id;
}

static enum kin kin_of(struct table table, pid_t id)
{
    struct process key = {.id = id};
    const struct process *found =
        table.count ? bsearch(&key, table.at, table.count, sizeof key, by_id) : NULL;
    return found ? found->kin : UNKNOWN;
}

/* A process whose parent vanished during the scan stays unknown until the next one. */
static void find_descendants(struct table table)
{
    pid_t self = getpid();
    for (bool learned = true; learned;) {
        learned = false;
        for (struct process *each = table.at; each < table.at + table.count; each++) {
            if (each->kin != UNKNOWN)
                continue;
            each->kin = each->parent == self ? OURS
                        : each->parent == 0  ? FOREIGN
                                             : kin_of(table, each->parent);
            learned |= each->kin != UNKNOWN;
        }
    }
}

static uid_t owner_of(pid_t id)
{
    char path[64], status[2048], *line;
    snprintf(path, sizeof path, "/proc/%d/status", id);
    bool found = read_small(path, status, sizeof status) && (line = strstr(status, "\nUid:"));
    return found ? (uid_t)strtoul(line + strlen("\nUid:"), NULL, 10) : 0;
}

/* Without smaps_rollup, as under gVisor, only the machine's own total counts a shared page once. */
static double anonymous_mib(void)
{
    static int needed = -1;
    char all[4096], *line;
    if (needed < 0)
        needed = !exists("/proc/self/smaps_rollup");
    if (!needed || !read_small("/proc/meminfo", all, sizeof all) ||
        !(line = strstr(all, "Active(anon):")))
        return -1;
    return strtod(line + strlen("Active(anon):"), NULL) / 1024;
}

static void scan(void)
{
    struct table table = {allocate(64 * sizeof *table.at), 0};
    DIR *proc = opendir("/proc");
    for (struct dirent *entry; proc && (entry = readdir(proc));) {
        char path[64];
        struct process process = {.id = (pid_t)strtol(entry->d_name, NULL, 10)};
        if (process.id <= 0)
            continue;
        snprintf(path, sizeof path, "/proc/%d/stat", process.id);
        if (kin_of(known, process.id) == FOREIGN)
            process.kin = FOREIGN;
        else if (!read_stat(path, &process))
            continue;
        else if (orphans_uid && process.parent == 1 && process.state != 'Z' &&
                 owner_of(process.id) == orphans_uid)
            process.kin = OURS;
        if (table.count >= 64 && (table.count & (table.count - 1)) == 0)
            table.at = reallocate(table.at, 2 * table.count * sizeof *table.at);
        table.at[table.count++] = process;
    }
    if (proc)
        closedir(proc);
    find_descendants(table);
    free(known.at);
    known = table;
}

void tree_begin(uid_t guest)
{
    siginfo_t unused;
    orphans_uid = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 ? 0 : guest;
    anonymous_mib_before = anonymous_mib();
    known.count = 0;
    /* A shell's process substitution makes its command a child of ours. */
    if (waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0)
        scan();
    for (size_t i = 0; i < known.count; i++)
        known.at[i].kin = FOREIGN;
}

bool tree_has_orphans(void)
{
    return orphans_uid;
}

void tree_follow_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static bool is_busy(const struct process *process)
{
    char path[320];
    bool busy = process->state == 'R' || process->state == 'D';
    snprintf(path, sizeof path, "/proc/%d/task", process->id);
    DIR *tasks = !busy && process->threads > 1 ? opendir(path) : NULL;
    for (struct dirent *entry; tasks && !busy && (entry = readdir(tasks));) {
        struct process thread = {0};
        snprintf(path, sizeof path, "/proc/%d/task/%s/stat", process->id, entry->d_name);
        busy = entry->d_name[0] != '.' && read_stat(path, &thread) && thread.state == 'R';
    }
    if (tasks)
        closedir(tasks);
    return busy;
}

static double resident_mib(const struct process *process)
{
    return (double)process->pages * (double)sysconf(_SC_PAGESIZE) / MIB;
}

static double proportional_mib(const struct process *process)
{
    char path[64], rollup[2048], *line;
    snprintf(path, sizeof path, "/proc/%d/smaps_rollup", process->id);
    errno = 0;
    if (read_small(path, rollup, sizeof rollup) && (line = strstr(rollup, "\nPss:")))
        return strtod(line + strlen("\nPss:"), NULL) / 1024;
    return errno == ESRCH || kill(process->id, 0) != 0 ? 0 : resident_mib(process);
}

/* FUSE leaves the count of links at 1. */
static bool is_unlinked(int folder, const char *descriptor)
{
    char target[PATH_MAX] = "";
    return readlinkat(folder, descriptor, target, sizeof target - 1) > 0 &&
           ends_with(target, " (deleted)");
}

static double unlinked_mib(const struct process *process)
{
    char path[64];
    double mib = 0;
    struct stat about;
    snprintf(path, sizeof path, "/proc/%d/fd", process->id);
    DIR *files = opendir(path);
    for (struct dirent *entry; files && (entry = readdir(files));)
        if (fstatat(dirfd(files), entry->d_name, &about, 0) == 0 && S_ISREG(about.st_mode) &&
            (about.st_nlink == 0 || is_unlinked(dirfd(files), entry->d_name)))
            mib += (double)about.st_size / MIB;
    if (files)
        closedir(files);
    return mib;
}

static double sum_as_owner(double (*measure)(const struct process *))
{
    double sum = 0;
    for (struct process *each = known.at; each < known.at + known.count; each++) {
        char path[64];
        struct stat about;
        snprintf(path, sizeof path, "/proc/%d/fd", each->id); /* root's, if it is not dumpable */
        if (each->kin != OURS || stat(path, &about) != 0)
            continue;
        look_as(about.st_uid, about.st_gid);
        sum += measure(each);
        look_as(geteuid(), getegid());
    }
    return sum;
}

struct usage tree_usage(double memory_mib, bool with_files)
{
    struct usage usage = {0};
    scan();
    for (struct process *each = known.at; each < known.at + known.count; each++) {
        if (each->kin != OURS)
            continue;
        usage.seconds += (double)each->ticks / (double)sysconf(_SC_CLK_TCK);
        usage.memory_mib += resident_mib(each);
        usage.tasks += (int)each->threads;
        usage.busy = usage.busy || is_busy(each);
    }
    if (memory_mib > 0 && usage.memory_mib > memory_mib)
        usage.memory_mib = anonymous_mib_before < 0
                               ? sum_as_owner(proportional_mib)
                               : fmin(usage.memory_mib, anonymous_mib() - anonymous_mib_before);
    if (with_files)
        usage.unlinked_mib = sum_as_owner(unlinked_mib);
    return usage;
}

pid_t *tree_members(size_t *count)
{
    scan();
    pid_t *members = allocate((known.count + 1) * sizeof *members);
    *count = 0;
    for (struct process *each = known.at; each < known.at + known.count; each++)
        if (each->kin == OURS)
            members[(*count)++] = each->id;
    return members;
}

/* Nothing is reaped until all are dead: zombies count against the process limit, so code that
 * forks and exits to outrun a scan soon cannot fork. */
bool tree_kill(void)
{
    bool any = false;
    for (bool alive = true; alive;) {
        alive = false;
        scan();
        for (size_t i = known.count; i-- > 0;) {
            struct process *each = &known.at[i];
            if (each->kin != OURS)
                continue;
            if (kill(each->id, SIGKILL) != 0 && errno == EPERM)
                each->kin = FOREIGN;
            any |= each->kin == OURS;
            alive |= each->kin == OURS && (each->state != 'Z' || each->threads > 1);
        }
    }
    return any;
}

double tree_peak_mib(long maxrss)
{
    return (double)maxrss / 1024;
}
