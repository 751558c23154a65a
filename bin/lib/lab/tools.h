/* The programs and Python modules that a step needs, named as in its `needs` setting. */
#pragma once

#include "lab/inputs.h"

/* Why the step cannot get full marks on this machine, whatever the student wrote; or NULL. */
const char *tools_missing(const struct lab *lab, const struct step *step);

/* Returns a folder whose programs/ and modules/ notice what is looked for, when they come first on
 * PATH and PYTHONPATH; or NULL if they cannot here. */
const char *tools_watch(const struct step *step, const struct inputs *inputs);

/* Stores what WATCH, which may be NULL, has noticed; and reads that back from a build in OUT. */
void tools_store(const struct lab *lab, const struct step *step, const char *watch);
const char *tools_stored(const char *out, const struct step *step);
