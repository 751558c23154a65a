/* One check, and the lines by which checkers report checks and notes. */
#pragma once

#include "score/points.h"

struct check {
    const char *name, *note;
    points score, max_score;
    bool passed; /* it got full marks; for a check worth 0, the score cannot show this */
};

struct check *check_new(const char *name, points score, points max_score, const char *note);

jv check_to_json(const struct check *check);
struct check *check_from_json(jv json, const char *where);

/* Prints a check line worth FRACTION of MAX_SCORE points. NOTE is left out at full marks. */
void check_print(const char *name, double fraction, double max_score, const char *note);
void check_print_note(const char *note);
