/* A run's use of time, memory, processes, output and disk, against its limits. */
#pragma once

#include "run/ending.h"
#include "run/quota.h"

/* Zero means no limit. */
struct limits {
    double seconds;  /* of CPU, over the whole tree; the wall-clock backstop follows from it */
    double deadline; /* of wall clock, however busy the machine is */
    double memory_mib, output_mib, disk_mib;
    int tasks; /* processes and threads */
};

struct meter {
    struct limits limits;
    struct quota quota;
    double began, last_sample, last_seconds;
    double seconds_before; /* CPU that does not count: earlier runs' and earlier calls' */
    double waited, peak_mib, output_mib;
    double backlog; /* seconds spent ready to run that its recent CPU time does not account for */
    unsigned samples;
    bool paused, starved;
};

double clock_seconds(void);
double reaped_seconds(void); /* the CPU time of every run so far */

void meter_begin(struct meter *meter, struct limits limits, struct quota quota);
void meter_restart(struct meter *meter);

/* Each sets ENDING and returns true if a limit was passed. The first is free; the second samples
 * the live processes; the third is for when all are reaped, and ends the metering. */
bool meter_check_output(const struct meter *meter, struct ending *ending);
bool meter_check(struct meter *meter, struct ending *ending);
void meter_end(struct meter *meter, struct ending *ending);

/* In the child: the kernel's own limits, which hold between two samples and if we are killed. */
void limits_apply(const struct limits *limits, bool restartable);
