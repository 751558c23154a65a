/* Most folders that a run may write stay as they were, and listing one costs several times what
 * asking about it does. So we remember what they held, until they change. */
#pragma once

#include "base/base.h"

/* Is the folder that ABOUT describes unchanged since it was seen empty? */
bool is_vacant(const struct stat *about);

/* The names in LISTING, from memory if it is unchanged. The caller frees them. */
struct list names_or_vacancy(DIR *listing);
