/* The folders that `make handout` and `make autograder` build, and when one may be replaced. */
#pragma once

#include "lab/lab.h"

bool is_built_copy(const char *folder);

/* A student's file in that folder which someone has worked on, or NULL. */
const char *built_copy_work(const struct lab *lab, const char *folder);

/* Removes FOLDER and ZIP if the folder is a built copy with no work in it. */
void built_copy_remove(const struct lab *lab, const char *folder, const char *zip);
