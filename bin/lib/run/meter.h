/* A run's use of time, memory, processes, output and disk, against its limits. */
#pragma once

#include "run/quota.h"
#include "run/run.h"

struct meter {
    struct limits limits;
    struct quota quota;
    double began, last_look, last_seconds;
    double seconds_before; /* CPU that does not count: earlier runs' and earlier calls' */
    double waited, peak_mib, output_mib;
    unsigned looks;
    bool paused;
};

double clock_seconds(void);
double reaped_seconds(void); /* the CPU time of every run so far */

void meter_begin(struct meter *meter, const struct run *run);
void meter_restart(struct meter *meter);

/* Each sets ENDING and returns true if a limit was passed. The first is free; the second looks at
 * the live processes; the third is for when all are reaped, and ends the metering. */
bool meter_check_output(const struct meter *meter, struct ending *ending);
bool meter_check(struct meter *meter, struct ending *ending);
void meter_end(struct meter *meter, struct ending *ending);

/* In the child: the kernel's own limits, which hold between two looks and if we are killed. */
void limits_apply(const struct limits *limits, bool restartable);
