#pragma once

#include <stdint.h>

typedef struct {
    uint32_t numer, denom;
} mach_timebase_info_data_t;

/* A tick lasts NUMER / DENOM nanoseconds. */
int mach_timebase_info(mach_timebase_info_data_t *info);
