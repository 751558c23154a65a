/* The faults of a source notebook. A refusal dies, naming WHERE, which is the cell's place. */
#pragma once

#include "notebook/notebook.h"

/* Has it a marker, ours or Otter's, of something that students must not get? */
bool cell_marks_secrets(const struct cell *cell);

/* Marks that we do not act on, and a role that the cell cannot have. */
void refuse_odd_cell(const struct cell *cell, const char *where);

/* A marker that is still in the students' TEXT, such as one inside a string. */
void refuse_leftovers(const char *text, const char *where);
