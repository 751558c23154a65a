/* What is known part way through unpacking an upload. */
#pragma once

#include "upload/arrivals.h"
#include "upload/unpack.h"

/* A folder of the upload that stands for one of the lab's. Each ends with a slash, or is "". */
struct home {
    const char *place, *folder;
    const char *witness; /* the lab's name of the file that was found there */
};

struct search {
    struct arrivals arrivals;
    struct wishes wishes;
    struct unpacked found;
    const char *root; /* the folders that wrap the whole upload, with a final slash; or "" */
    struct list homes;
    struct list used;
    bool marked; /* a wanted file came with the mark of a copy, so others may have too */
};

void search_note(struct search *search, const char *name, const char *text);

/* Does nothing if that name is taken. */
void search_take(struct search *search, const struct arrival *file, const char *name);

/* The one of FILES to be NAME; or NULL, with a note, if they differ. */
const struct arrival *search_choose(struct search *search, struct list files, const char *name);
