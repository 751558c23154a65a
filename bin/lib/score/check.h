/* One check, and the lines by which checkers report checks and notes. */
#pragma once

#include "score/points.h"
#include "score/visibility.h"

/* For a check that rests on a report which student code could have written. */
#define TRUSTED_TAG "trusted-report"

struct check {
    const char *name, *note;
    points score, max_score;
    bool passed; /* it got full marks; for a check worth 0, the score cannot show this */

    /* A check that states its visibility gives each of its step's a row in the results. */
    bool own_row;
    enum visibility visibility;
    const char *number; /* by which Gradescope sorts; or NULL */
    struct list tags;
};

struct check *check_new(const char *name, points score, points max_score, const char *note);

/* Takes those three from JSON. Returns what is wrong with them, or NULL. */
const char *check_read_row(struct check *check, jv json);

jv check_to_json(const struct check *check);
struct check *check_from_json(jv json, const char *where);

/* Prints a check line worth FRACTION of MAX_SCORE points. NOTE is left out at full marks. */
void check_print(const char *name, double fraction, double max_score, const char *note);
void check_print_note(const char *note);
void check_print_json(jv json); /* any line, which it frees */
