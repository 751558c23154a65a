/* One folder of cases, sorted out by the endings of its files. */
#pragma once

#include "base/base.h"

struct listing {
    const char *folder;
    bool hidden;
    jv present;
    struct list stems; /* the names of its cases and subfolders, in natural order */
};

/* Dies on a file that looks like part of a case, but has an ending that means nothing here. */
struct listing listing_read(const char *folder);

/* The path of that file or folder, or NULL. */
const char *listing_part(const struct listing *listing, const char *stem, const char *ending);

/* Is the case under hidden/ or a Kattis problem's data/secret/, or could it tell a secret? */
bool listing_hides(const struct listing *listing, const char *stem);
