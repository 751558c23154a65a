/* Writing a zip whose bytes depend only on its entries. */
#pragma once

#include "base/entry.h"

enum { FIRST_DOS_DATE = (1 << 5) | 1 }; /* 1980-01-01, which is the same in every time zone */

struct text archive_bytes(struct list entries);

/* Replaces PATH whole, or writes to standard output for "-". Dies on two entries of one name.
 * Returns the zip's bytes. */
struct text archive_write(const char *path, struct list entries);
