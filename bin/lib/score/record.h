/* One step's outcome: eval/STEP.json. share/doc/formats.md describes the members. */
#pragma once

#include "score/check.h"
#include "score/mark.h"

enum { RECORD_FORMAT = 1 };

/* The last three stand in for a step that was not run here. BY_HAND waits for a mark, and until
 * then its points are in no total. */
enum status { GRADED, NOT_STARTED, BROKEN, NOT_RUN, ON_SERVER, BY_HAND };

struct record {
    const char *step, *title;
    enum status status;
    enum visibility visibility;
    points score, max_score;
    struct list checks, notes;
    const char *reason;      /* why there are no checks to show, for every status but GRADED */
    jv leaderboard;          /* each with a name, a value and an order */
    jv inputs, outputs;      /* names to digests */
    struct list missing;     /* the student's files that were not there, so that no checker ran */
    struct list executables; /* among the outputs */
    const char *setup;       /* a digest of everything that the score depends on */
    bool cut_short;          /* by the wall clock or the machine, so another run may differ */
    bool checker_failed;     /* BROKEN by its checker, with no sign of any other trouble */
    const char *reported; /* if the score is the student's own claim: the lines that came with it */
    jv claimed;           /* what the student's own build scored, if known */
    struct list untried;  /* the checks of a NOT_STARTED step, which only selftest looks at */
    struct mark mark;     /* if it is given, SCORE is its score, whatever the checks earn */
    const char *lines;    /* in results, the checks and notes survive only as this text; or NULL */
    bool passed;          /* with LINES, since there are no checks to tell by */
};

/* A whole submission's outcome, after any policies. */
struct results {
    struct list records;     /* a row that is no step's, such as a penalty, has the step "" */
    points score, max_score; /* a policy may make the score differ from the records' sum */
    const char *message;     /* may be "" */
};

/* NULL if STEP has none, as when a step worth 0 passed. */
struct record *record_find(struct list records, const char *step);

struct record *record_new(const char *step, const char *title, points max_score);

void record_add(struct record *record, struct check *check);

/* Takes away the score and checks, for REASON. */
void record_void(struct record *record, enum status status, const char *reason);

/* Takes away the checks that are not visible, and the notes if there were any such. */
void record_keep_visible(struct record *record);

bool record_passed(const struct record *record);

/* A step worth nothing is reported only when it fails. */
bool record_is_reported(const struct record *record);

/* Its own visibility, or that of a check which is shown later still. */
enum visibility record_most_secret(const struct record *record);

bool record_trusts_a_report(const struct record *record);

jv record_to_json(const struct record *record);

/* The record borrows its text from JSON. */
struct record *record_from_json(jv json, const char *where);

/* For records that were read, by a caller that reads a whole class's. */
void records_free(struct list *records);

const char *status_name(enum status status);
