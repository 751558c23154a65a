/* What is made from an instructor's notebook, in nbgrader's source format or with our markers.
 * Each function dies, naming LABEL and the cell, on a marker that is unbalanced or out of place, a
 * repeated grade id, and the marks of another tool that would be left in. */
#pragma once

#include "base/region.h"
#include "notebook/notebook.h"

/* The students' copy, which has no solution, hidden test, mark scheme or output, and only metadata
 * that is known to be harmless. REMOVED is the text that it lost, cell after cell. BLOCKS counts
 * the cells that have a role or a region, so it is 0 unless SOURCE is marked. */
struct redaction notebook_redact(const struct notebook *source, const char *label);

/* The same with the hidden tests and their markers left in. The metadata of a cell that has any
 * lists the numbers of their lines, from 1, as makegrade.hidden_lines. */
struct text notebook_tests(const struct notebook *source, const char *label);
