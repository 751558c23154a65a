/* A step's folder: its inputs copied in, and its outputs taken out. */
#pragma once

#include "base/entry.h"
#include "lab/inputs.h"
#include "run/step.h"

/* Makes FOLDER's work/, given/ and checker's files. Returns the digests of the very bytes copied.
 */
jv stage_inputs(const struct step *step, const struct inputs *inputs, const char *folder);

/* What a checker is told about the step, and the rest of its environment. */
struct step_facts stage_facts(const struct step *step, const char *folder);
struct list stage_environment(const struct lab *lab, const struct step *step, const char *folder);

/* Why the step counts as not started, judging by FOLDER's given/; or NULL. */
const char *stage_untouched(const struct step *step, const struct inputs *inputs,
                            const char *folder);

/* The outputs in FOLDER's work/. Adds to NOTES what it had to leave. */
struct list stage_outputs(const struct step *step, const char *folder, struct list *notes);

/* Writes OUTPUTS under OUT, with an empty file for each that is missing, and records them. */
void stage_publish(const struct lab *lab, struct step *step, struct list outputs,
                   struct record *record);

/* Removes a file under OUT, and the folders that this leaves empty. */
void output_remove(const struct lab *lab, const char *name);

/* Does the output NAME hold something that the step did not write there? */
bool output_is_foreign(const struct lab *lab, struct step *step, const char *name);
