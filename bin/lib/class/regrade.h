/* A regrade's folder, for those who read it. share/doc/regrade.md lists its files. lab.json has the
 * "format", "lab", "date" and "steps", whose members are named as in graded_step. */
#pragma once

#include "class/roster.h"
#include "score/record.h"

struct graded_step {
    const char *name, *title;
    points points;
    bool secret;
    bool by_hand;      /* it has no checker. One that is worth nothing is not listed */
    points extra;      /* how far a mark may go past POINTS */
    struct list files; /* of a step BY_HAND: the student's files, folders and shell patterns */
    bool hides_cells;  /* it runs a notebook's hidden tests, so what it makes is for staff */
    const char *notebook, *cell; /* of a step that stands for a cell: the file and the grade id */
    bool cell_is_task;
};

struct regrade {
    const char *folder, *lab;
    struct list steps;
    points total;
    double date; /* when it began, in seconds since 1970; 0 if the folder does not say */
    struct roster roster;
    bool unplanned; /* a regrade stopped early, so the results may be for an earlier download */
};

struct regrade regrade_open(const char *folder);

/* NAME in the member's folder of records, graded/KEY. */
char *regrade_path(const struct regrade *regrade, const struct member *member, const char *name);

/* A student's results count while their key exists. The first release wrote this file instead. */
#define FIRST_RELEASE_DONE "done"

/* From least to most grave. */
enum score_status {
    SCORED,
    REFUSED,  /* the upload could not be graded, and scores 0 but for any marks */
    UNMARKED, /* a step still waits for its mark */
    FAULT,    /* of the lab or the machine, in at least one step */
    PENDING,  /* the regrade did not get this far */
};

struct scores {
    enum score_status status;
    const char *reason;     /* for every status but SCORED */
    points total;           /* after policies. NO_SCORE for FAULT, PENDING and UNMARKED */
    points adjustment;      /* what the policies added to the steps' sum */
    points *steps;          /* in the regrade's order; NO_SCORE where there is none */
    struct mark *marks;     /* in the same order. STEPS already counts them */
    struct results results; /* without records for PENDING */
    jv stored;              /* what RESULTS borrows its text from */
};

/* Free each member's before reading the next: a class's results do not fit in memory. */
struct scores scores_read(const struct regrade *regrade, const struct member *member);
void scores_free(struct scores *scores);

const char *score_status_name(enum score_status status); /* as grades.csv has it */

/* A copy of MARKS as the last regrade read it. */
#define MARKS_LAST_READ "marks-read.csv"

/* What it said, with the start of a name for the report's saves, and the ids added from those:
 *
 *     {"path": "hidden/marks.csv", "digest": DIGEST, "typed": "marks-typed-", "added": {ID: true},
 *      "rows": [{"student": "0042", "key": KEY, "step": STEP, "score": "7.5", "reason": "Clear"}]}
 *
 * A row that matches nobody has no "key", and one that is not marked yet has the score "". A group
 * may have a row for each of its people. The path is "" if MARKS is not set. Null if the folder is
 * from a release without marks. */
jv regrade_marks(const struct regrade *regrade);

/* The last good totals before this regrade, by key: {"total": N, "steps": {NAME: N}}. */
jv regrade_previous(const struct regrade *regrade);
