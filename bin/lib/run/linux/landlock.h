/* Landlock, as a second fence where the kernel has it. */
#pragma once

#include "run/sandbox.h"

/* False for its first version too, which forbids every rename across folders. */
bool landlock_is_usable(void);

/* For code whose root is ROOT: "" for the machine's own. */
int landlock_ruleset(const struct sandbox *sandbox, const char *root);
bool landlock_enter(int ruleset);
