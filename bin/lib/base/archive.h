/* Writing a zip whose bytes depend only on its entries. */
#pragma once

#include "base/entry.h"

struct text archive_bytes(struct list entries);

/* Replaces PATH whole, or writes to standard output for "-". Dies on two entries of one name.
 * Returns the zip's bytes. */
struct text archive_write(const char *path, struct list entries);
