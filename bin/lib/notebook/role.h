/* What a cell is for. nbgrader keeps that in metadata. Our markers are comments in the cell:
 *
 *     # TEST (2 points): TITLE
 *     <!-- BY HAND (3 points): TITLE -->
 */
#pragma once

#include "notebook/notebook.h"

/* Sets the cell's role, grade id, title, points and hides_tests. */
void role_read(struct cell *cell);

/* The same as metadata, which nbgrader and role_read both understand. */
void role_write(const struct cell *cell, jv *metadata);

/* The cell's first line that is a marker; or NULL. */
const char *role_marker(const struct cell *cell);

/* A line that was meant as a marker, but is malformed or not the first; or NULL. */
const char *role_misfire(const struct cell *cell);

/* TITLE as letters, digits, _ and -. */
char *role_slug(const char *title);
