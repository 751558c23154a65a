/* Walking a folder that student code may be changing meanwhile, so that no link is ever followed.
 */
#pragma once

#include "base/base.h"

struct found {
    int folder;
    const char *name, *path, *root;
    int depth; /* of its folder beneath ROOT; -1 for ROOT itself */
    struct stat about;
};

/* Visits ROOT too, and enters the folders for which VISIT returns true. Returns false if they were
 * nested past the limit. */
bool walk_live(const char *root, bool (*visit)(const struct found *found, void *context),
               void *context);
