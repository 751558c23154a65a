/* A class's download, sorted by whose each file is. */
#pragma once

#include "class/roster.h"
#include "upload/listing.h"

struct submitted_file {
    const char *name; /* within the submission */
    const struct upload_file *source;
};

struct download {
    struct listing listing;
    struct roster roster;
    struct list *files; /* each member's, in the roster's order */
};

/* LAYOUT may be NULL. Dies if the download cannot be read, or holds no submission. */
struct download *download_read(const char *path, const char *layout);
