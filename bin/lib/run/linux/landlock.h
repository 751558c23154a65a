/* Restricting files and signals with Landlock. */
#pragma once

#include "run/sandbox.h"

/* 0 where the kernel has no Landlock. From LANDLOCK_ENOUGH on it also scopes signals. */
int landlock_version(void);
enum { LANDLOCK_ENOUGH = 6 };
int landlock_ruleset(const struct sandbox *sandbox);
bool landlock_enter(int ruleset);
