/* What must be done before any step runs. */
#pragma once

#include "lab/lab.h"

bool lab_is_prepared(const struct lab *lab);

/* Copies up the templates, and removes an outdated zip so that a stopped build leaves none. */
void lab_prepare(const struct lab *lab);

/* Dies if confined code could read the lab or the results, after closing what can be closed. */
void lab_close_to_guests(const struct lab *lab);

/* Dies unless this copy of the lab has everything that its secret steps need. */
void lab_require_secrets(const struct lab *lab);
