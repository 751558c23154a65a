/* Finding one wanted name. Each of these returns whether it settled the name, if only as one that
 * is missing because it could be either of two files. */
#pragma once

#include "upload/search.h"

/* At its own path, under the folders that wrap the upload. */
bool required_find_exactly(struct search *search, const char *name);

/* As a folder, or as a file elsewhere or under a name like it. */
bool required_find_loosely(struct search *search, const char *name);

/* As the only file with its ending, if it is the only file that the student must write. */
bool required_find_by_kind(struct search *search, const char *name);

/* Notes the files that would have been NAME, could they be used. */
void required_explain_absence(struct search *search, const char *name);
