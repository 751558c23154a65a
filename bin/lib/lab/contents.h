/* What lies inside an archive or a compressed file, through libarchive. */
#pragma once

#include "base/base.h"

/* Adds the files that ENTRY holds, and those that they hold, each named beneath it. Returns false
 * if some cannot be read, or are too large. Any other file holds none. */
bool contents_add(struct list *entries, const struct entry *entry);
