/* Taking a step's outputs out of its folder, and keeping them under OUT. */
#pragma once

#include "lab/lab.h"

/* The outputs in FOLDER's work/. Adds to NOTES what it had to leave. */
struct list outputs_collect(const struct step *step, const char *folder, struct list *notes);

/* Writes OUTPUTS under OUT, with an empty file for each that is missing, and records them. */
void outputs_store(const struct lab *lab, struct step *step, struct list outputs,
                   struct record *record);

/* Removes a file under OUT, and the folders that this leaves empty. */
void output_remove(const struct lab *lab, const char *name);

/* Does the output NAME hold something that the step did not write there? */
bool output_is_foreign(const struct lab *lab, struct step *step, const char *name);
