/* MARKS in a regrade: read once, before anyone is graded, and dealt out to the students' folders.
 */
#pragma once

#include "class/regrade.h"

/* PATH is MARKS, or "". Adds the typed marks to it. Reports the rows that match nobody, those for
 * an earlier upload, and those that have gone since the last regrade, of which it keeps a copy. */
void marks_deal(const struct regrade *regrade, const char *path);

/* Dies if the last regrade had marks, and this one has no file to take them from. */
void marks_require_file(const struct regrade *regrade, const char *path);

/* Tells staff that UNMARKED submissions wait for them, and if MARKS has changed since it was read.
 */
void marks_remind(const struct regrade *regrade, size_t unmarked);
