/* Landlock, as a second fence where the kernel has it. */
#pragma once

#include "run/sandbox.h"

/* False for its first version too, which forbids every rename across folders. */
bool landlock_is_usable(void);

/* For code whose root is ROOT: "" for the machine's own. From Linux 6.7 it cannot connect to
 * CLOSED_PORTS by TCP. */
int landlock_ruleset(const struct sandbox *sandbox, const char *root, struct list closed_ports);
bool landlock_enter(int ruleset);
