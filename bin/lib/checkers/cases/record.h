/* Recording: the command is the solution, and what it does becomes what the cases expect. */
#pragma once

#include "checkers/cases/judge.h"

/* For --record. Shows each change, and makes it as run/proposal.h says. BUILD_FAILURE may be NULL.
 * Returns whether every case is now recorded. */
bool record_here(struct judge *judge, struct list groups, const char *build_failure,
                 bool overwrite);

/* Is this `make record`, and are the cases in FOLDERS the lab's and not the student's own? */
bool lab_is_recording(struct list folders);

/* Leaves the changes to the lab, and gives every point so that later steps run too. */
void record_for_lab(struct judge *judge, struct list groups, struct split *split);
