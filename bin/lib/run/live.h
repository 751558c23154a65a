/* Under `make V=1`, a copy of all that a step prints, for lab/watch.h to show. It is appended to a
 * file, which never makes the step wait, and which nothing that scores ever reads. */
#pragma once

#include "base/base.h"

#define LIVE_LIMIT (8 * MIB) /* nothing is added to a file of this size */

/* Does nothing unless the step's facts name the file. It cannot fail. */
void live_add(const char *data, size_t size);
