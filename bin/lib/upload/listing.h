/* The names in an upload, a folder or an archive, and in the archives inside it. No file makes
 * listing fail: one that cannot be used is listed with its problem. */
#pragma once

#include "upload/members.h"

struct listing {
    struct allowance left; /* with no archives, only a folder or a zip is read */
    bool is_class;
    struct list keep_packed; /* names of archives that are wanted as they are */
    struct list skipped;     /* names of folders that are not looked into */
    struct list lab_folders; /* skipped too, except inside one of STUDENT_FOLDERS */
    struct list student_folders;

    struct list files;
    struct list ignored;  /* with IS_CLASS: litter, and each folder as "NAME/." */
    struct list unopened; /* for each archive inside that gave no file, a sentence on why */
    struct list cut;      /* the same for those that broke off */
    bool incomplete;      /* the allowance ran out */
    const char *refusal;  /* why the upload itself cannot be read */

    struct list zips, spools; /* to close */
};

/* Dies if UPLOAD does not exist. */
void listing_fill(struct listing *listing, const char *upload);

/* Its files can then no longer be read. */
void listing_close(struct listing *listing);
