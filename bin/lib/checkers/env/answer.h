/* A student's answer, as values of the environment's inputs. */
#pragma once

#include "checkers/env/environment.h"

struct answer {
    jv values;          /* to be merged over a case's */
    struct list paths;  /* of those that the student chose */
    struct list sought; /* the files that were looked for */
    bool found;         /* any of them */
};

/* Each input is the file that GIVEN, a list of ID=FILE, names; or else the file in WORK that bears
 * its output name. SHARED holds the question's values. */
struct answer answer_read(const struct environment *environment, jv shared, struct list given,
                          const char *work);
