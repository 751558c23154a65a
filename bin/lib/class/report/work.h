/* All that a regrade holds about one member. Free each before reading the next. */
#pragma once

#include "class/regrade.h"

#define UPLOAD_FOLDER "eval/.upload"

struct work {
    const struct regrade *regrade;
    const struct member *member;
    struct scores scores;
    jv stored;                     /* what the records borrow their text from */
    struct list records, outdated; /* those that the results were made from, and the others */
    struct list uploads; /* the names of the unpacked files, without the submitted results */
    jv receipt;          /* of the upload: what "arrived", and what is "missing". Or null */
};

struct work work_read(const struct regrade *regrade, const struct member *member);
/* The files of a hand step that did not come. */
struct list work_lacks(const struct work *work, const struct graded_step *step);

void work_free(struct work *work);

/* FOLDER/NAME under graded/KEY; the caller frees it. */
char *work_path(const struct work *work, const char *folder, const char *name);

/* The size of a regular file; -1 for anything else, a link included. */
long regular_size(const char *path);
