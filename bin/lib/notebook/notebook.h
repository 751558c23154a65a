/* A Jupyter notebook in nbformat 4, as any editor saves it. */
#pragma once

#include "base/base.h"

/* The member of a notebook's or a cell's metadata that is ours. */
#define OUR_METADATA "makegrade"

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
};

bool is_notebook_name(const char *name);

/* Passes over saved outputs and the state of widgets, whatever their size. On failure it returns
 * NULL, and PROBLEM is the rest of a sentence that starts with the file's name. */
struct notebook *notebook_parse(struct text content, const char **problem);

/* The same, keeping each cell's "outputs" in its JSON. */
struct notebook *notebook_parse_with_outputs(struct text content, const char **problem);

/* nbformat's text, which is a string or a list of them. NULL for anything else. */
char *notebook_string(jv value);

/* All that its author wrote, as a notebook in one form: each cell's type, source, attachments and
 * grade id. It lacks what running or saving changes: outputs, cell ids, blank cells and all other
 * metadata. Content that is no notebook is returned as it is. */
struct text notebook_essence(struct text content);

/* The file for these CELLS, each from cell_json, in nbformat 4.MINOR. */
struct text notebook_text(jv cells, jv metadata, int minor);
jv cell_json(const char *type, const char *source, jv metadata, jv attachments);
