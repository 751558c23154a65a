/* Taking out of a handout's makefiles all that only secret steps use. What uses a statement is
 * found by experiment: make reads the lab without it, and we see what has changed. */
#pragma once

#include "lab/lab.h"

/* Is NAME a secret step's setting that students' make has no use for? */
bool setting_is_secret(const struct lab *lab, const char *name);

/* Rewrites MAKEFILES, which are entries, the first with the line INCLUDE. Returns the open settings
 * that went with a secret one, as NAME=VALUE. */
struct list censor_makefiles(const struct lab *lab, struct list makefiles, const char *include);
