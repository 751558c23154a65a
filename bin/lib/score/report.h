/* Records as people read them: a row for each step, with its lines of feedback. */
#pragma once

#include "score/record.h"

/* Platforms cut feedback at 100,000 characters, which would lose its end. */
#define FEEDBACK_LIMIT 90000UL

struct row {
    const char *title, *lines;
    const char *remark; /* beside the score, such as "out of date"; or NULL */
    const struct record *record;
};

struct report {
    struct list rows, messages;
    points score, max_score;
};

/* Returns its row, or NULL for a record that is not reported. */
struct row *report_add_record(struct report *report, const struct record *record);
void report_add_results(struct report *report, struct results results);

/* For a caller that makes one report for each of many students. */
void report_free(struct report *report);

/* The feedback of a record, without its heading. */
char *record_lines(const struct record *record);
