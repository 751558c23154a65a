/* Gradescope's results.json: made from records, and read back as rows to show. */
#pragma once

#include "score/record.h"

enum { RESULTS_FORMAT = 1 };

/* One entry of "tests" for each reported record. LAB and MESSAGE may be "". */
jv results_from_records(struct list records, const char *lab, const char *message);

/* A step as people read it, whether it came from a record or from results. */
struct row {
    const char *title, *lines;
    const char *remark; /* beside the score, such as "out of date"; or NULL */
    points score, max_score;
    bool passed, broken;
    const struct record *record; /* NULL if it came from results */
};

struct report {
    struct list rows, messages;
    points score, max_score;
};

/* Returns its row, or NULL for a record that is not reported. */
struct row *report_add_record(struct report *report, const struct record *record);
void report_add_results(struct report *report, jv results, const char *where);

/* For a caller that makes one report for each of many students. */
void report_free(struct report *report);

/* The check lines of a record, without its heading. */
char *record_lines(const struct record *record);
