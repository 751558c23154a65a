/* Keeping a lab's files from the code that it grades. */
#pragma once

#include "lab/lab.h"

/* Whether student code is confined. Dies if it must be and cannot. */
bool lab_confines(const struct lab *lab);

/* Dies if confined code could read the lab, the results or ALSO, which may be NULL, after closing
 * what can be closed. */
void lab_close_to_guests(const struct lab *lab, const char *also);
