/* Running a checker and turning what becomes of it into a record. */
#pragma once

#include "run/step.h"
#include "score/record.h"

struct checker {
    struct list argv, environment;
    const char *folder; /* where it runs */
    struct step_facts facts;
    const char *facts_file; /* a name that we may use, out of student code's reach */
    points extra;
    double seconds;
};

/* Fills in RECORD's status, checks and notes, and returns an excerpt of the checker's log. */
char *checker_run(struct checker checker, struct record *record);
