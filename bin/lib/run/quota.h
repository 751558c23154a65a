/* The folders that a run can write: handing them over, measuring what it adds, and leaving them
 * safe for the checker. Another run may be changing them meanwhile, so no link is ever followed. */
#pragma once

#include "run/sandbox.h"

struct quota {
    struct list folders;
    const struct sandbox *sandbox; /* or NULL */
    jv before;                     /* by path: a file's size, or a link's target */
    jv checkers;                   /* those of its links and pipes that stay as they are */
    double mib, entries;
    int presence; /* holds a shared lock, by which the runs of one step know of each other */
};

struct quota quota_begin(struct list folders, const struct sandbox *sandbox);
bool quota_exceeded(const struct quota *quota, double limit_mib);

/* Once the run's processes have ended. If it passed the limit, what it added is taken back, so that
 * the next one starts with room. Returns whether it did. */
bool quota_end(struct quota *quota, double limit_mib);
