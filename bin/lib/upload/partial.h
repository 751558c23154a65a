/* Work that was done in the templates, in partial/, instead of in the student's own copies. */
#pragma once

#include "upload/search.h"

/* Moves the files of partial/ out of the listing, and returns them. */
struct list partial_set_apart(struct listing *listing);

/* If what was found of the wanted file or folder NAME is not begun, and its copy among FILES is,
 * that is taken instead. Returns whether it was. */
bool partial_take(struct search *search, struct list files, const char *name);
