/* The folders that a run can write: handing them over, measuring what it adds, and leaving them
 * safe for the checker. */
#pragma once

#include "run/links.h"
#include "run/sandbox.h"

struct quota {
    struct list folders;           /* the one that it runs in comes first */
    const struct sandbox *sandbox; /* or NULL */
    jv before;                     /* sizes, by path */
    struct links links;
    double mib, entries;
};

struct quota quota_begin(struct list folders, const struct sandbox *sandbox);
bool quota_exceeded(const struct quota *quota, double limit_mib);

/* Once the run's processes have ended. If it passed the limit, what it added is taken back, so that
 * the next one starts with room. Returns whether it did. */
bool quota_end(struct quota *quota, double limit_mib);
