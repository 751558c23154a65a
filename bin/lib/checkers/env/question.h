/* A question: an environment's settings, and its test cases. */
#pragma once

#include "checkers/env/environment.h"

struct question_case {
    const char *name, *where; /* WHERE is for messages */
    jv values;
    double weight;
};

struct question {
    const char *path; /* absolute; NULL if there is none */
    struct question_case shared;
    struct list cases;  /* the shared one alone, where the grade action has no cases */
    const char *method; /* lowest, highest or weighted */
};

/* From MoodleCode's JSON, or a folder of plain files. PATH may be NULL. Dies, with the JSON path at
 * fault, if it is malformed, or is to be GRADED and lacks an expected answer. */
struct question question_load(const struct environment *environment, const char *path, bool graded);
