/* What an answer's Python does with names, by a rough scan. From this the checker tells which of a
 * test's names are the student's to give a value, and which are the instructor's. */
#pragma once

#include "base/base.h"

/* Arrays of text. The first three have only names that the tests spell out. */
struct answer_names {
    jv binds;    /* outside its functions and classes, or as globals. This gives nothing away */
    jv globals;  /* those of them that its functions declare global */
    jv mentions; /* anywhere */
    jv imports;  /* whole lines, outside its functions and classes */
};

struct answer_names answer_names(const char *solution, const char *tests);
