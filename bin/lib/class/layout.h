/* Whose a file is, by its name in a class's download. */
#pragma once

#include "base/list.h"

struct ownership {
    char *owner; /* what all of one submission's files share; NULL if the file fits nobody */
    char *id, *name;
    const char *file; /* its name within the submission */
};

struct layout {
    const char *name;
    const char *root; /* the folders that wrap the whole download, with a final slash; or "" */
};

#define GRADESCOPE_METADATA "submission_metadata.yml"

/* WISH is a layout's name, or NULL to go by NAMES. ZIPPED says that the download is a zip, which
 * may wrap a plain class in a folder. */
struct layout layout_of(struct list names, const char *wish, bool zipped);

struct ownership layout_owner(const struct layout *layout, const char *name);
void ownership_free(struct ownership ownership);
