/* The folders that `make handout` and `make autograder` build, and when one may be replaced. */
#pragma once

#include "lab/lab.h"

#define COPY_MARK ".makegrade/copy.mk"

/* A student's file in that folder which someone has worked on, or NULL. */
const char *built_copy_work(const struct lab *lab, const char *folder);

/* The file that a copy of ENTRIES must also hold, for changes to it to be told. */
struct entry *built_copy_digests(struct list entries);

/* Removes FOLDER and ZIP, each if we built it, unless there is work in the folder. Files that
 * someone added or edited there are set aside. */
void built_copy_remove(const struct lab *lab, const char *folder, const char *zip);

/* Makes FOLDER hold ENTRIES, and leaves no ZIP. Refuses someone else's folder, and sets their zip
 * aside. */
void built_copy_replace(const struct lab *lab, struct list entries, const char *folder,
                        const char *zip);
