/* The file tree of confined code, built in our own mount namespace. */
#pragma once

#include "run/sandbox.h"

/* We go on seeing the whole machine, so the tree covers a folder that we neither use nor remove. */
#define JAIL "/dev/pts"
#define JAIL_QUEUES JAIL "/dev/mqueue"

/* Each folder has the path that it has outside, except those that stand for /tmp and the like. */
void jail_build(struct sandbox *sandbox);
