/* A cell, and what it is for. nbgrader keeps that in metadata. Our markers are comments in it:
 *
 *     # TEST (2 points): TITLE
 *     <!-- BY HAND (3 points): TITLE -->
 */
#pragma once

#include "base/base.h"

/* The member of a notebook's or a cell's metadata that is ours. */
#define OUR_METADATA "makegrade"

enum cell_role {
    PLAIN_CELL,
    READ_ONLY_CELL,
    ANSWER_CELL,
    TEST_CELL,
    HAND_CELL, /* an answer that is marked by hand */
    TASK_CELL, /* a question whose answer lies anywhere, marked by hand */
};

struct cell {
    int number;         /* from 1 */
    const char *type;   /* "code", "markdown" or "raw" */
    const char *source; /* with LF line ends */
    enum cell_role role;
    const char *grade_id; /* or NULL; a student's cells may share one */
    const char *title;    /* of a cell that has a grade id */
    double points;        /* NAN if it states none */
    bool hides_tests;     /* it has hidden tests, or its source had */
    jv json;
};

/* Is it a test, or marked by hand? */
bool cell_is_scored(const struct cell *cell);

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
