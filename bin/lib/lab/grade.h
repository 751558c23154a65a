/* Grading one step of a lab, from its inputs to its stored record. */
#pragma once

#include "lab/lab.h"

/* Returns grade-check's exit status. */
int step_grade(const struct lab *lab, struct step *step);
