/* The scores that an upload's own submitted_results.json claims. Nothing in it is trusted. */
#pragma once

#include "lab/files.h"

/* The other lab that the upload says it is for, or NULL. */
const char *claim_other_lab(const struct lab *lab);

/* Is the step's score taken from the upload, instead of by running it? */
bool step_takes_claim(const struct lab *lab, const struct step *step);

/* Changes when the claim or the outputs that came with it do. */
char *claim_fingerprint(const struct lab *lab, const struct step *step);

/* The step's outputs as they were uploaded, as entries under the lab's names for them. */
struct list claim_outputs(const struct lab *lab, const struct step *step);

/* Gives RECORD, whose inputs and outputs are filled in, the claimed score or a zero that says why.
 */
void claim_take(const struct lab *lab, const struct step *step, struct record *record);

/* Tells the student, and staff, where a step that was run again scored otherwise than claimed. */
void claim_compare(const struct lab *lab, const struct step *step, struct record *record);
