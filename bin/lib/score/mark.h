/* A score that staff gave for a step by hand, in the lab's MARKS. */
#pragma once

#include "score/points.h"

/* In a regrade's graded/KEY: that student's marks, as an object by step. */
#define MARKS_NAME "marks.json"

/* How the name of a file that the report saved starts, where MARKS is PATH: "marks-typed-". */
char *marks_typed_prefix(const char *path);

struct mark {
    bool given; /* if not, the rest is zero */
    points score;
    const char *reason; /* may be "" */
    points replaced;    /* the checker's score; NO_SCORE if it gave none */
    bool outdated;      /* it was made for an earlier upload, and counts all the same */
};

jv mark_to_json(struct mark mark);

/* It borrows its text from JSON. Null is a mark that was not given. */
struct mark mark_from_json(jv json, const char *where);

/* What the student is told of it. */
char *mark_line(struct mark mark);
