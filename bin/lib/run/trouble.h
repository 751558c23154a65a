/* Watching the machine while a step runs, so that points lost to it are not held against the
 * student. Everything here is measured; no message is read. */
#pragma once

#include "run/ending.h"

/* DISK_MIB is what the step may write, or 0 if that is not known. */
void trouble_begin(double disk_mib);

/* Several times a second, since a tool that fills the disk often removes what it wrote. */
void trouble_sample(void);

/* These two are for a step that has ended and lost points, and return NULL if all was well. */

/* Why it cannot be given a score. KILLED: a run within its limits met a SIGKILL that was not ours.
 */
const char *trouble_fault(bool killed);

/* Why another try may score better, given the checker's ENDING. */
const char *trouble_doubt(struct ending ending);
