/* What is made from an instructor's notebook, in nbgrader's source format or with our markers.
 * Each function dies, naming LABEL and the cell, on a marker that is unbalanced or out of place, a
 * repeated grade id, and the marks of another tool that would be left in. */
#pragma once

#include "notebook/notebook.h"

/* Has any cell a role or a marker? This one never dies. */
bool notebook_is_marked(const struct notebook *source);

struct cell_secrets {
    int number;
    struct text answer, tests; /* with the cell's line numbers; TESTS includes a mark scheme */
};

/* The students' copy, which has no solution, hidden test, mark scheme or output, and only metadata
 * that is known to be harmless. */
struct text notebook_template(const struct notebook *source, const char *label);

/* What that lost, as a struct cell_secrets for each cell. */
struct list notebook_secrets(const struct notebook *source, const char *label);

/* The template with the hidden tests and their markers left in. The metadata of a cell that has any
 * lists the numbers of their lines, from 1, as makegrade.hidden_lines. */
struct text notebook_tests(const struct notebook *source, const char *label);
