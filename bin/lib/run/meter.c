#include "run/meter.h"
#include "run/confine.h"
#include "run/tree.h"

enum { SAMPLES_BETWEEN_DISK_WALKS = 5, USUAL_OPEN_FILES = 1024, MOST_OPEN_FILES = 4000 };

/* A run is starved once it is this far behind a quarter of a processor. Half of one is ordinary:
 * Gradescope gives no more. */
#define STARVED_SECONDS 1.0
#define LEAST_SHARE 0.25

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double reaped_seconds(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

void meter_begin(struct meter *meter, struct limits limits, struct quota quota)
{
    *meter = (struct meter){.limits = limits, .quota = quota, .seconds_before = reaped_seconds()};
    meter->began = meter->last_sample = clock_seconds();
}

void meter_restart(struct meter *meter)
{
    /* The last sample is recent enough, and taking a new one would slow every call. */
    if (meter->last_seconds > meter->seconds_before)
        meter->seconds_before = meter->last_seconds;
    meter->waited = meter->output_mib = 0;
    meter->paused = false;
}

static bool passed(struct ending *ending, enum ending_kind kind, const char *words)
{
    *ending = (struct ending){kind, kind == OVER_LIMIT ? 137 : 124, words};
    return true;
}

static bool over(double used, double limit)
{
    return limit > 0 && used > limit;
}

bool meter_check_output(const struct meter *meter, struct ending *ending)
{
    return over(meter->output_mib, meter->limits.output_mib) &&
           passed(ending, OVER_LIMIT, format("printed more than %g MiB", meter->limits.output_mib));
}

static bool check_usage(const struct meter *meter, struct usage usage, struct ending *ending)
{
    const struct limits *limits = &meter->limits;
    if (over(usage.tasks, limits->tasks))
        return passed(ending, OVER_LIMIT,
                      format("started more than %d processes or threads", limits->tasks));
    if (over(usage.memory_mib, limits->memory_mib))
        return passed(ending, OVER_LIMIT,
                      format("used more than %g MiB of memory", limits->memory_mib));
    if (over(usage.seconds - meter->seconds_before, limits->seconds))
        return passed(ending, OUT_OF_TIME, format("ran for more than %g s", limits->seconds));
    return false;
}

static bool check_disk(const struct meter *meter, bool exceeded, struct ending *ending)
{
    return exceeded && passed(ending, OVER_LIMIT,
                              format("wrote more than %g MiB, or too many files, to disk",
                                     meter->limits.disk_mib));
}

/* Time spent ready to run counts a tenth, so that a busy machine does not end a correct program
 * while one that only waits still ends soon. */
static bool check_clock(struct meter *meter, bool busy, struct ending *ending)
{
    const struct limits *limits = &meter->limits;
    double now = clock_seconds(), backstop = 2 * limits->seconds + 1;
    if (!meter->paused)
        meter->waited += (now - meter->last_sample) / (busy ? 10 : 1);
    meter->last_sample = now;
    if (over(now - meter->began, limits->deadline))
        return passed(ending, CUT_SHORT,
                      format("ran for more than its %.0f s share of the time", limits->deadline));
    return limits->seconds > 0 && meter->waited > backstop &&
           passed(ending, CUT_SHORT,
                  format("ran for more than %g s, mostly waiting or asleep", limits->seconds));
}

/* The tree's own processes cannot starve it, since what they take from each other is its CPU time.
 */
static void note_starving(struct meter *meter, struct usage usage)
{
    double ready = usage.busy ? clock_seconds() - meter->last_sample : 0;
    double served = fmax(0, usage.seconds - meter->last_seconds);
    meter->backlog = fmax(0, meter->backlog + ready - served / LEAST_SHARE);
    meter->starved |= meter->backlog > STARVED_SECONDS;
}

bool meter_check(struct meter *meter, struct ending *ending)
{
    bool walk = ++meter->samples % SAMPLES_BETWEEN_DISK_WALKS == 0 && meter->quota.folders.count;
    struct usage usage = tree_usage(meter->limits.memory_mib, walk);
    usage.seconds += reaped_seconds();
    note_starving(meter, usage);
    meter->last_seconds = usage.seconds;
    if (walk && meter->quota.sandbox)
        usage.unlinked_mib += sandbox_ipc_mib(meter->quota.sandbox);
    double room = meter->limits.disk_mib - usage.unlinked_mib;
    return check_usage(meter, usage, ending) ||
           (walk && check_disk(meter, quota_exceeded(&meter->quota, room), ending)) ||
           check_clock(meter, usage.busy, ending);
}

/* The kernel counts CPU time more coarsely than we do, and the machine's own limit may be below
 * ours. Either way the run had less than its due, so another try may go better. */
static void check_kernels_limit(double used, struct ending *ending)
{
    struct rlimit limit;
    bool warned = ending->signalled && ending->status == 128 + SIGXCPU;
    bool forced = (ending->status == 128 + SIGXCPU || ending->status == 128 + SIGKILL) &&
                  getrlimit(RLIMIT_CPU, &limit) == 0 && used > (double)limit.rlim_cur / 2;
    if (warned || forced)
        passed(ending, CUT_SHORT, "ran for more CPU time than this machine allows");
}

/* Checks once more at the end, so that the verdict does not depend on when samples were taken. */
void meter_end(struct meter *meter, struct ending *ending)
{
    struct usage usage = {.seconds = reaped_seconds(), .memory_mib = meter->peak_mib};
    if (ending->kind == EXITED && !meter_check_output(meter, ending))
        check_usage(meter, usage, ending);
    if (ending->kind == EXITED)
        check_kernels_limit(usage.seconds - meter->seconds_before, ending);
    if (meter->quota.folders.count)
        check_disk(meter, quota_end(&meter->quota, meter->limits.disk_mib), ending);
    ending->starved = meter->starved;
}

static void set_limit(int resource, double soft, double hard)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_max = (rlim_t)hard < limit.rlim_max ? (rlim_t)hard : limit.rlim_max;
    limit.rlim_cur = (rlim_t)soft < limit.rlim_max ? (rlim_t)soft : limit.rlim_max;
    setrlimit(resource, &limit);
}

void limits_apply(const struct limits *limits, bool restartable)
{
    set_limit(RLIMIT_CORE, 0, 0);
    set_limit(RLIMIT_NOFILE, USUAL_OPEN_FILES, MOST_OPEN_FILES);
    /* The soft limit comes first because its signal, unlike SIGKILL, names the cause. */
    if (limits->seconds > 0 && !restartable)
        set_limit(RLIMIT_CPU, limits->seconds + 2, limits->seconds + 3);
    if (limits->disk_mib > 0)
        set_limit(RLIMIT_FSIZE, limits->disk_mib * MIB, limits->disk_mib * MIB);
}
