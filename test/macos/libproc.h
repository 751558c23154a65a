/* The little of macOS's libproc that makegrade uses, for libproc.c to imitate on Linux.
 * test/portable.sh compiles makegrade against the real header. */
#pragma once

#include <stdint.h>

enum { PROC_PGRP_ONLY = 2, PROC_PPID_ONLY = 6, PROC_PIDTASKINFO = 4, RUSAGE_INFO_V2 = 2 };

typedef void *rusage_info_t;

struct rusage_info_v2 {
    uint64_t ri_user_time, ri_system_time, ri_child_user_time, ri_child_system_time;
    uint64_t ri_phys_footprint, ri_proc_start_abstime;
};

struct proc_taskinfo {
    int32_t pti_threadnum, pti_numrunning;
};

/* These two return a count of bytes, and 0 on failure. Only the first knows zombies. */
int proc_listpids(uint32_t type, uint32_t typeinfo, void *buffer, int buffersize);
int proc_pidinfo(int pid, int flavor, uint64_t arg, void *buffer, int buffersize);

/* 0 or -1. A zombie has its last usage. */
int proc_pid_rusage(int pid, int flavor, rusage_info_t *buffer);
