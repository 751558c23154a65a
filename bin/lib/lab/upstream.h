/* When an earlier step lost points and left an output empty, what follows from that is the
 * student's to mend, and no fault of the lab. Only the records decide it. An output that was never
 * written is recorded as empty. */
#pragma once

#include "lab/lab.h"

/* Names such an output that STEP reads, and the step to mend; NULL if there is none. */
const char *upstream_gap(const struct lab *lab, const struct step *step);

/* If there is a gap, tells the student of it in STEP's RECORD. Returns true if the checker had
 * failed: the record is then graded 0, and whatever the checker left is worthless. */
bool upstream_takes_blame(const struct lab *lab, const struct step *step, struct record *record);
