/* Files that an earlier handout held and the latest does not. Unpacking removes nothing, so a wrong
 * case would otherwise go on costing marks. */
#pragma once

#include "base/entry.h"

/* For a handout of ENTRIES: its list of them, once under a name that the next handout overwrites,
 * and once under a name that none does. */
struct list withdrawn_manifests(struct list entries);

bool is_withdrawn(const char *name);
