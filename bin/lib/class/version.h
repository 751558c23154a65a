/* Telling one of a student's uploads from the next, for the `upload` column of MARKS. */
#pragma once

#include "class/regrade.h"

/* A short digest of the member's work. It stays the same if they only pack or rename it anew, or
 * run a notebook again. */
char *version_of_upload(const struct regrade *regrade, const struct member *member);
