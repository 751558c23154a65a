/* Gradescope's results.json: written from records, and read back as records. */
#pragma once

#include "score/record.h"

/* What the file is called in a student's zip. */
#define RESULTS_NAME "submitted_results.json"

/* LAB and MESSAGE may be "". */
jv results_from_records(struct list records, const char *lab, const char *message);

/* Tells results, which may be a bare score, from a record or a check line. */
bool is_results(jv json);

/* Ours or another tool's. They borrow their text from JSON. Dies, naming WHERE, on a bad shape. */
struct results results_read(jv json, const char *where);

/* Dies, naming WHERE, unless JSON has both a total and a list of rows. */
void results_require_whole(jv json, const char *where);

/* What an upload's results say of one step. Nothing in it has been checked. */
struct claim {
    bool readable, listed; /* the results have a list of rows; this step is in it */
    bool failed, not_started, has_max_score;
    double score, max_score; /* NaN for anything but a number */
    const char *output;
    jv inputs, outputs; /* names to digests, if they are objects */
    jv row;             /* all of it, to tell when it changes */
};

/* These take any JSON, and never die. A row that names no step is matched by its title. */
struct claim results_claim(jv json, const char *step, const char *title);
const char *results_lab(jv json); /* NULL if they name none */
