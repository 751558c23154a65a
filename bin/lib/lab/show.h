/* Scores, and the list of goals, for whoever ran make. */
#pragma once

#include "lab/lab.h"

/* The records as they stand. All are out of date unless UPLOAD_IS_CURRENT. */
void show_grades(const struct lab *lab, bool upload_is_current);
void show_step(const struct lab *lab, struct step *step);
void show_results(const struct lab *lab);

/* After `make verify`: names the student's files that differ from those in the zip. */
void show_changes_since_zip(const struct lab *lab);

void lab_help(const struct lab *lab);
