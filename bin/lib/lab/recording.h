/* `make record`: solution/ is graded in eval/.record, where each grade-cases proposes answers
 * instead of judging. The proposals are then carried to the lab's own files. */
#pragma once

#include "lab/lab.h"

/* Under the OUT of the build that records. */
#define PROPOSALS "proposals"

/* Puts the solution in place, and clears the last recording so that every step runs. */
void recording_begin(const struct lab *lab);

/* For the build that records, once its steps have run. Returns whether every case is now recorded.
 */
bool recording_finish(const struct lab *lab, bool overwrite);
