/* A regrade's folder, for those who read it. share/doc/regrade.md describes its files. */
#pragma once

#include "class/roster.h"
#include "score/record.h"

struct graded_step {
    const char *name, *title;
    points points;
    bool secret;
};

struct regrade {
    const char *folder, *lab;
    struct list steps;
    points total;
    struct roster roster;
    bool unplanned; /* a regrade stopped early, so the results may be for an earlier download */
};

struct regrade regrade_open(const char *folder);

/* NAME in the member's folder of records, graded/KEY. */
char *regrade_path(const struct regrade *regrade, const struct member *member, const char *name);

/* A student's results count while their key exists. The first release wrote this file instead. */
#define FIRST_RELEASE_DONE "done"

enum score_status {
    SCORED,
    REFUSED, /* the upload could not be graded, and scores 0 */
    FAULT,   /* of the lab or the machine, in at least one step */
    PENDING, /* the regrade did not get this far */
};

#define NO_SCORE INT64_MIN

struct scores {
    enum score_status status;
    const char *reason;     /* for every status but SCORED */
    points total;           /* after policies. NO_SCORE for FAULT and PENDING */
    points adjustment;      /* what the policies added to the steps' sum */
    points *steps;          /* in the regrade's order; NO_SCORE where there is none */
    struct results results; /* without records for PENDING */
    jv stored;              /* what RESULTS borrows its text from */
};

/* Free each member's before reading the next: a class's results do not fit in memory. */
struct scores scores_read(const struct regrade *regrade, const struct member *member);
void scores_free(struct scores *scores);

const char *score_status_name(enum score_status status); /* graded, refused, fault, pending */

/* The last good totals before this regrade, by key: {"total": N, "steps": {NAME: N}}. */
jv regrade_previous(const struct regrade *regrade);
