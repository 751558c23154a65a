/* What a student hands in: the results, and the zip that holds them beside the graded files. */
#pragma once

#include "base/entry.h"
#include "lab/lab.h"

#define RESULTS_PATH "submission/" RESULTS_NAME
#define ZIP_PATH "submission/submission.zip"

/* A record that stands in for one that STEP does not have. */
struct record *step_stand_in(const struct step *step, enum status status, const char *reason);

/* A step without a current record is a fault, unless the lab is tolerant, where it scores zero. */
jv submission_results(const struct lab *lab);

/* Read once, and checked against the records, so that no zip pairs a score with other bytes. */
struct list submission_entries(const struct lab *lab);

/* Remembers which ENTRIES made ZIP, so that telling whether it is current needs no unzipping. */
void submission_stamp(const struct lab *lab, struct list entries, struct text zip);

bool submission_is_current(const struct lab *lab);
void submission_remove(const struct lab *lab);
