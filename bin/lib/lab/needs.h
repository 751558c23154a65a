/* What a step depends on, as its settings tell: the edges of the graph. */
#pragma once

#include "lab/lab.h"

/* Works out what is derived from secrets, and each step's named, upstream and uses_hidden. */
void lab_connect(struct lab *lab);

/* The instructor's paths that the step may read, which an ordinary rule may have to build. */
struct list step_needs(const struct lab *lab, const struct step *step);

/* The folder, hidden or solution, that the step needs and this copy of the lab lacks; or NULL. */
const char *step_absent_secret(const struct step *step);

/* Dies unless this copy of the lab has everything that its secret steps need. */
void lab_require_secrets(const struct lab *lab);

bool step_reads_output_of(const struct step *step, const struct step *other);
