/* Which paths in OUT's eval/ and submission/ are makegrade's. A build lists them in eval/.made
 * before it writes any, and only what is listed is ever replaced or removed. */
#pragma once

#include "lab/lab.h"

/* Lists every path that this lab may make there. What is in the way of a new one is set aside. */
void made_reserve(const struct lab *lab);

/* Has a build begun in OUT? The sign takes no room on the disk, and is the first thing made. */
bool made_is_begun(const struct lab *lab);

/* Removes what is listed, and then the list. */
void made_remove(const struct lab *lab);

/* Moves a file or folder to eval/.replaced/, and returns its new path. */
const char *made_keep(const struct lab *lab, const char *path);

/* The same for someone else's that is in the way, and says so. */
void made_set_aside(const struct lab *lab, const char *path);
