/* A Jupyter notebook in nbformat 4, as any editor saves it. */
#pragma once

#include "notebook/role.h"

/* The folder, in a step's, where grade-notebook leaves each notebook as it ran. */
#define EXECUTED_NOTEBOOKS "executed"

struct notebook {
    struct list cells;
    jv metadata;
    jv json;
};

bool is_notebook_name(const char *name);

/* Passes over saved outputs and the state of widgets, whatever their size. On failure it returns
 * NULL, and PROBLEM is the rest of a sentence that starts with the file's name. */
struct notebook *notebook_parse(struct text content, const char **problem);

/* The same, keeping each cell's "outputs" in its JSON, unless they are past what can be parsed. */
struct notebook *notebook_parse_with_outputs(struct text content, const char **problem);

void notebook_free(struct notebook *notebook);

/* nbformat's text, which is a string or a list of them, with LF line ends and a space for a
 * NUL. NULL for anything else. */
char *notebook_string(jv value);
