/* How much a run has added to the folders that it can write. */
#pragma once

#include "base/base.h"

struct quota {
    struct list folders;
    uid_t guest; /* whose files in shared temporary folders count too; or 0 */
    jv sizes;    /* of everything there beforehand, by path */
    double mib, entries;
};

struct quota quota_begin(struct list folders, uid_t guest);

/* Also gives back the owner's access to anything that the run locked us out of. */
bool quota_exceeded(const struct quota *quota, double limit_mib);

/* Takes back what the run added, so that the next one starts with room. */
void quota_roll_back(const struct quota *quota);

void quota_end(struct quota *quota);
