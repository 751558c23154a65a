/* Measuring and ending every process that descends from ours. Implemented for each system. */
#pragma once

#include "base/base.h"

struct usage {
    double seconds; /* of CPU, in processes that we have not yet reaped */
    double memory_mib;
    double unlinked_mib; /* in files that are open but have no name */
    int tasks;
    bool busy; /* something is running or waiting for a processor */
};

/* Before the command starts. Children that we already have are left alone from then on. */
void tree_begin(uid_t guest);

/* Can there be descendants that we will never reap? gVisor hands orphans to its own first process,
 * and there we know them by the uid of the guest. macOS does too. */
bool tree_has_orphans(void);

/* In the child: it is killed if we are. */
void tree_follow_parent(void);

/* Discounting shared pages is slow, so it is done only if the plain sum passes MEMORY_MIB. */
struct usage tree_usage(double memory_mib, bool with_files);

/* The ids of the descendants, for the caller to free. Only on Linux. */
pid_t *tree_members(size_t *count);

/* Kills every descendant, and returns whether there was one, dead or alive, to reap. */
bool tree_kill(void);

/* The peak memory of a reaped process, from wait4's ru_maxrss. */
double tree_peak_mib(long maxrss);
