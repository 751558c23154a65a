/* A Jupyter notebook in nbformat 4, as any editor saves it. */
#pragma once

#include "base/base.h"

/* The member of a notebook's or a cell's metadata that is ours. */
#define OUR_METADATA "makegrade"

/* The folder, in a step's, where grade-notebook leaves each notebook as it ran. */
#define EXECUTED_NOTEBOOKS "executed"

/* As nbgrader's metadata or a marker of ours (role.h) says. */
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

struct notebook {
    struct list cells;
    jv metadata;
    jv json;
};

bool is_notebook_name(const char *name);

/* Is it a test, or marked by hand? */
bool cell_is_scored(const struct cell *cell);

/* Passes over saved outputs and the state of widgets, whatever their size. On failure it returns
 * NULL, and PROBLEM is the rest of a sentence that starts with the file's name. */
struct notebook *notebook_parse(struct text content, const char **problem);

/* The same, keeping each cell's "outputs" in its JSON. */
struct notebook *notebook_parse_with_outputs(struct text content, const char **problem);

void notebook_free(struct notebook *notebook);

/* nbformat's text, which is a string or a list of them. NULL for anything else. */
char *notebook_string(jv value);
