/* Grading one step of a lab, from its inputs to its stored record. */
#pragma once

#include "lab/lab.h"

/* Prepares the step's folder and runs COMMAND, a grade-check, in it. Unless AGAIN, a record that
 * another make has made current meanwhile stands. Returns the exit status for make. */
int step_grade(const struct lab *lab, struct step *step, struct list command, bool again);

/* Keeps the step's key if its record is current, and otherwise deletes it. */
void step_check_key(const struct lab *lab, struct step *step, bool with_upstream);
