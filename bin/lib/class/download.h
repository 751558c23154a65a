/* A class's download, sorted by whose each file is. */
#pragma once

#include "class/roster.h"
#include "upload/arrivals.h"

struct submitted_file {
    const char *name; /* within the submission */
    const struct arrival *arrival;
};

struct download {
    struct arrivals arrivals;
    struct roster roster;
    struct list *files; /* each member's, in the roster's order */
};

/* LAYOUT may be NULL. Dies if the download cannot be read, or holds no submission. */
struct download *download_read(const char *path, const char *layout);
