/* macOS enforces no limit on memory, so we ask libproc what each descendant uses. Orphans go to
 * launchd: we know one by having seen it before, or by its process group. */
#include "run/tree.h"

#include <libproc.h>
#include <mach/mach_time.h>

struct process {
    pid_t id;
    bool is_child;
    struct rusage_info_v2 used;
};

struct table {
    struct process *at;
    size_t count;
};

static struct table members, foreign;

static bool holds(struct table table, pid_t id)
{
    for (size_t i = 0; i < table.count; i++)
        if (table.at[i].id == id)
            return true;
    return false;
}

/* An id may have been given out again, so EARLIER, if known, must have begun at the same time. */
static void add(struct table *table, pid_t id, bool is_child, const struct process *earlier)
{
    struct process process = {.id = id, .is_child = is_child};
    if (holds(*table, id) || holds(foreign, id) ||
        proc_pid_rusage(id, RUSAGE_INFO_V2, (rusage_info_t *)&process.used) != 0 ||
        (earlier && earlier->used.ri_proc_start_abstime != process.used.ri_proc_start_abstime))
        return;
    table->at = reallocate(table->at, (table->count + 1) * sizeof process);
    table->at[table->count++] = process;
}

/* Adds the children of the process ID, or the group that it leads. */
static void add_listed(struct table *table, uint32_t relation, pid_t id)
{
    static pid_t listed[100000]; /* every id that macOS has */
    int bytes = proc_listpids(relation, (uint32_t)id, listed, sizeof listed);
    for (int i = 0; i < bytes / (int)sizeof *listed; i++)
        add(table, listed[i], id == getpid(), NULL);
}

static void scan(void)
{
    struct table found = {0};
    add_listed(&found, PROC_PPID_ONLY, getpid());
    for (size_t i = 0; i < members.count; i++)
        add(&found, members.at[i].id, false, &members.at[i]);
    for (size_t i = 0; i < found.count; i++) {
        add_listed(&found, PROC_PPID_ONLY, found.at[i].id);
        add_listed(&found, PROC_PGRP_ONLY, found.at[i].id);
    }
    free(members.at);
    members = found;
}

/* False for a zombie, whose usage still shows the memory that it had. */
static bool read_task(pid_t id, struct proc_taskinfo *task)
{
    return proc_pidinfo(id, PROC_PIDTASKINFO, 0, task, sizeof *task) == sizeof *task;
}

/* With that of the children that it has reaped. Apple Silicon's ticks are not nanoseconds. */
static double cpu_seconds(const struct rusage_info_v2 *used)
{
    static mach_timebase_info_data_t tick;
    if (!tick.denom)
        mach_timebase_info(&tick);
    uint64_t ticks = used->ri_user_time + used->ri_system_time + used->ri_child_user_time +
                     used->ri_child_system_time;
    return (double)ticks * tick.numer / tick.denom / 1e9;
}

void tree_begin(uid_t guest)
{
    struct table children = {0};
    members.count = foreign.count = 0;
    add_listed(&children, PROC_PPID_ONLY, getpid());
    free(foreign.at);
    foreign = children;
}

bool tree_has_orphans(void)
{
    return true;
}

void tree_follow_parent(void)
{
}

/* The footprint, unlike the resident size, includes what macOS has compressed or swapped out. */
struct usage tree_usage(double memory_mib, bool with_files)
{
    struct usage usage = {0};
    struct proc_taskinfo task;
    scan();
    for (size_t i = 0; i < members.count; i++) {
        usage.seconds += cpu_seconds(&members.at[i].used);
        if (!read_task(members.at[i].id, &task))
            continue;
        usage.memory_mib += (double)members.at[i].used.ri_phys_footprint / MIB;
        usage.tasks += task.pti_threadnum;
        usage.busy |= task.pti_numrunning > 0;
    }
    return usage;
}

bool tree_kill(void)
{
    bool any = false;
    struct proc_taskinfo task;
    for (bool alive = true; alive;) {
        alive = false;
        scan();
        for (size_t i = 0; i < members.count; i++) {
            any |= members.at[i].is_child;
            alive |= read_task(members.at[i].id, &task) && kill(members.at[i].id, SIGKILL) == 0;
        }
    }
    return any;
}

double tree_peak_mib(long maxrss)
{
    return (double)maxrss / MIB; /* macOS counts in bytes */
}
