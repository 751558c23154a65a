/* A marked notebook in solution/ is the source of its template, its tests and its hand steps. */
#pragma once

#include "lab/lab.h"
#include "notebook/notebook.h"

/* Where a copy of the lab has each source's tests: without the hidden ones, in a handout. */
#define COPIED_NOTEBOOKS ".makegrade/notebooks"

/* solution/NAME if it is marked, and partial/ has no template in its stead; or NULL. */
const struct notebook *notebook_source(const char *name);

/* Is that a word of its command? What a script goes on to run cannot be known. */
bool step_runs_grade_notebook(const struct step *step);

/* Sets what each step does with notebooks, and its default points and timeout, and adds a step for
 * each cell that is marked by hand. */
void lab_add_notebooks(struct lab *lab);

/* As entries named like the student's files: the tests of the sources at or under PATHS. */
struct list notebooks_tests(const struct lab *lab, struct list paths, bool with_hidden);
