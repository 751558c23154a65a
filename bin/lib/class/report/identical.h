/* Finding identical submissions. Unchanged templates and blank files are not compared. */
#pragma once

#include "class/report/work.h"

/* A regrade stores neither the templates nor the files that a step needs, so they are inferred. */
struct inferred {
    jv templates; /* what a student's not-started step read, if it earned them nothing elsewhere */
    jv needs;     /* by step: the inputs that everyone had for whom it is known to have run */
};
struct inferred identical_infer(const struct regrade *regrade);

/* A string that identical submissions share, line ends aside; null where there is no work. */
jv identical_key(const struct work *work, struct inferred inferred);
