/* The faults of a source notebook. Each function dies, naming WHERE, which is the cell's place. */
#pragma once

#include "notebook/notebook.h"

/* Marks that we do not act on, and a role that the cell cannot have. */
void refuse_odd_cell(const struct cell *cell, const char *where);

/* A marker that is still in the students' TEXT, such as one inside a string. */
void refuse_leftovers(const char *text, const char *where);
