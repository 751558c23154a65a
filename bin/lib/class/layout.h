/* Whose a file is, by its name in a class's download. */
#pragma once

#include "platform/platform.h"

struct layout {
    const struct platform *platform;
    const char *root; /* the folders that wrap the whole download, with a final slash; or "" */
};

/* A folder or a zip for each student. */
extern const struct platform plain_folders;

/* Dies if there is none of that name. */
const struct platform *platform_named(const char *name);

/* REQUESTED is a layout's name, or NULL to go by NAMES. ZIPPED says that the download is a zip,
 * which may wrap a plain class in a folder. */
struct layout layout_of(struct list names, const char *requested, bool zipped);

/* By that name alone. */
struct ownership layout_owner(const struct layout *layout, const char *name);

/* An ownership for each of a download's NAMES, in order, in the light of all the others. */
struct ownership *layout_owners(const struct layout *layout, struct list names);
