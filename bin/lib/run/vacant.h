/* Most folders that a run may write stay empty, and listing one costs several times what asking
 * about it does. So we remember which were empty, until they change. */
#pragma once

#include "base/base.h"

/* Is the folder that ABOUT describes unchanged since it was seen empty? */
bool is_vacant(const struct stat *about);

/* The names in LISTING, which is remembered if it has none. */
struct list names_or_vacancy(DIR *listing);
