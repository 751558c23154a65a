/* For an ordinary user whose kernel's Landlock is missing or too old: namespaces do the work. */
#pragma once

#include "run/sandbox.h"

#include <linux/filter.h>

bool bubblewrap_works(void);
void bubblewrap_wrap(const struct sandbox *sandbox, struct spawn *spawn);
const char *bubblewrap_enter(struct sock_fprog filter);
