/* Copies of a lab for use elsewhere, holding only what it declares. */
#pragma once

#include "lab/lab.h"

enum audience { STUDENTS, THE_SERVER };

/* The makefiles, the templates and the instructor's files that the audience's steps read. The
 * Makefile's include line becomes INCLUDE. For students, PROOF is the build that noted which tools
 * the solution's steps use. */
struct list lab_copy(const struct lab *lab, enum audience audience, const char *include,
                     const char *proof);

/* Makes both FOLDER and ZIP hold ENTRIES. Refuses a folder that we did not make. */
void copy_write(const struct lab *lab, struct list entries, const char *folder, const char *zip);
