/* The folders that `make handout` and `make autograder` build, and when one may be replaced. */
#pragma once

#include "lab/lab.h"

/* A student's file in that folder which someone has worked on, or NULL. */
const char *built_copy_work(const struct lab *lab, const char *folder);

/* Removes FOLDER and ZIP, each if we built it, unless there is work in the folder. Files that
 * someone added to a handout are set aside. */
void built_copy_remove(const struct lab *lab, const char *folder, const char *zip);

/* Makes FOLDER hold ENTRIES, and leaves no ZIP. Refuses someone else's folder, and sets their zip
 * aside. */
void built_copy_replace(const struct lab *lab, struct list entries, const char *folder,
                        const char *zip);
