/* Running a checker and turning what becomes of it into a record. */
#pragma once

#include "score/record.h"

struct checker {
    struct list argv, environment;
    const char *script; /* if set, a shell command to run in place of ARGV */
    const char *folder; /* where it runs */
    const char *events; /* a file that we may create, out of student code's reach */
    points extra;
    double seconds, deadline;
    struct list folders; /* prefixes to cut from notes */
};

/* Fills in RECORD's status, checks and notes, and returns an excerpt of the checker's log. */
char *checker_run(struct checker checker, struct record *record);
