/* libproc's answers, taken from Linux's /proc, in Apple Silicon's ticks. */
#include "base/libc.h"

#include <libproc.h>
#include <mach/mach_time.h>

/* The fields of /proc/ID/stat, as proc(5) numbers them. */
enum { STATE = 3, PARENT, GROUP, USER = 14, SYSTEM, CHILD_USER, CHILD_SYSTEM };
enum { THREADS = 20, START = 22, PAGES = 24, FIELDS };

static bool read_stat(int id, long field[FIELDS])
{
    char path[64], line[1024] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", id);
    int file = open(path, O_RDONLY);
    char *at = read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    close(file);
    if (!at)
        return false;
    field[STATE] = at[2];
    at += 3;
    for (int i = PARENT; i < FIELDS; i++)
        field[i] = strtol(at, &at, 10);
    return true;
}

int mach_timebase_info(mach_timebase_info_data_t *info)
{
    *info = (mach_timebase_info_data_t){125, 3};
    return 0;
}

int proc_listpids(uint32_t type, uint32_t typeinfo, void *buffer, int buffersize)
{
    int count = 0, *ids = buffer;
    long field[FIELDS];
    DIR *proc = opendir("/proc");
    for (struct dirent *entry; (entry = readdir(proc)) && count < buffersize / (int)sizeof *ids;) {
        int id = atoi(entry->d_name);
        if (id && read_stat(id, field) &&
            field[type == PROC_PPID_ONLY ? PARENT : GROUP] == typeinfo)
            ids[count++] = id;
    }
    closedir(proc);
    return count * (int)sizeof *ids;
}

int proc_pidinfo(int pid, int flavor, uint64_t arg, void *buffer, int buffersize)
{
    long field[FIELDS];
    if (!read_stat(pid, field) || field[STATE] == 'Z')
        return 0;
    *(struct proc_taskinfo *)buffer = (struct proc_taskinfo){field[THREADS], field[STATE] == 'R'};
    return sizeof(struct proc_taskinfo);
}

int proc_pid_rusage(int pid, int flavor, rusage_info_t *buffer)
{
    long field[FIELDS], ticks = 24000000 / sysconf(_SC_CLK_TCK);
    if (!read_stat(pid, field))
        return -1;
    *(struct rusage_info_v2 *)buffer = (struct rusage_info_v2){
        .ri_user_time = field[USER] * ticks,
        .ri_system_time = field[SYSTEM] * ticks,
        .ri_child_user_time = field[CHILD_USER] * ticks,
        .ri_child_system_time = field[CHILD_SYSTEM] * ticks,
        /* Linux forgets a zombie's memory, so this stands for any amount. */
        .ri_phys_footprint = field[STATE] == 'Z' ? 1L << 40 : field[PAGES] * sysconf(_SC_PAGESIZE),
        .ri_proc_start_abstime = field[START],
    };
    return 0;
}
