/* One step's outcome: eval/STEP.json. share/doc/formats.md describes the members. */
#pragma once

#include "score/check.h"

enum { RECORD_FORMAT = 1 };

/* The last two stand in results for a step that has no record; they are never stored. */
enum status { GRADED, NOT_STARTED, BROKEN, NOT_RUN, ON_SERVER };

/* From least to most secret. */
enum visibility { VISIBLE, AFTER_DUE_DATE, AFTER_PUBLISHED, HIDDEN };

struct record {
    const char *step, *title;
    enum status status;
    enum visibility visibility;
    points score, max_score;
    struct list checks, notes;
    const char *reason;      /* why there are no checks to show, for every status but GRADED */
    jv leaderboard;          /* Gradescope's entries */
    jv inputs, outputs;      /* names to digests */
    struct list executables; /* among the outputs */
    const char *setup;       /* a digest of everything else that the score depends on */
    bool cut_short;          /* by the wall clock, so another run may score otherwise */
    const char *reported; /* if the score is the student's own claim: the lines that came with it */
    jv claimed;           /* what the student's own build scored, if known */
    struct list untried;  /* the checks of a NOT_STARTED step, which only selftest looks at */
};

struct record *record_new(const char *step, const char *title, points max_score);

void record_add(struct record *record, struct check *check);

/* Takes away the score and checks, for REASON. */
void record_void(struct record *record, enum status status, const char *reason);

bool record_passed(const struct record *record);

/* A step worth nothing is reported only when it fails. */
bool record_is_reported(const struct record *record);

jv record_to_json(const struct record *record);
struct record *record_from_json(jv json, const char *where);

const char *status_name(enum status status);
const char *visibility_name(enum visibility visibility);
enum visibility visibility_parse(const char *name, const char *what);
