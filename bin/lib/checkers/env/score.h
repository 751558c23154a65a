/* From what a case's commands printed to its score. */
#pragma once

#include "base/base.h"

/* Lines, each without trailing blanks and ended by a newline. */
struct streams {
    struct text output, log, feedback;
};

struct text *stream_named(struct streams *streams, const char *name);

struct score {
    double fraction;     /* from 0 to 1 */
    const char *advice;  /* the instructor's or our own words */
    const char *printed; /* the feedback tag, which student code may have had a hand in */
};

struct score score_case(jv action, jv values, struct streams *streams, const char *where);

/* Dies unless what ACTION compares with is there and usable. */
void score_check_model(jv action, jv values, const char *where);

/* The id of the field that holds the expected answer. */
const char *score_model_id(jv action);
