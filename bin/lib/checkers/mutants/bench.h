/* Running a student's cases on one of the instructor's programs, through grade-cases. That runs
 * apart from the step's events, since here a malformed case is the student's fault. */
#pragma once

#include "checkers/mutants/program.h"
#include "run/student.h"

struct bench {
    struct student *student;
    const char *tests;   /* an absolute path */
    const char *options; /* for grade-cases, as a shell's words */
    struct list command;
    double seconds; /* for one run of all the tests; 0 for no limit */

    const char *closed; /* a folder out of the programs' reach */
    const char *place;  /* where every program lies in its turn, which no test can guess */
};

void bench_open(struct bench *bench);

/* Sets FAILED to the checks of the tests that PROGRAM fails. Returns what is wrong with the tests
 * if they cannot be run, and otherwise NULL. */
const char *bench_run(const struct bench *bench, const struct program *program,
                      struct list *failed);
