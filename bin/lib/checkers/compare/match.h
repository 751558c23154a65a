/* One expected line against one actual line. */
#pragma once

#include "checkers/compare/lines.h"

/* Where two lines first differ, as offsets into each. */
struct mismatch {
    size_t expected, actual;
};

bool line_matches(const struct lines *expected, struct text actual, struct mismatch *mismatch);

/* Looks for the expected line from the offset FROM, and moves FROM past it. It must stand as whole
 * words and numbers: 5 is not in 15, -5, 5.5 or 5,000. */
bool line_occurs(const struct lines *expected, struct text actual, size_t *from);

/* Adds LINE to OUT so that lines which match are equal, for a comparison without numbers. */
void line_fold(const struct comparison *how, struct text line, struct text *out);

/* The code point at AT and its size; a byte that is not UTF-8 comes as minus its value. */
long character_at(struct text text, size_t at, size_t *size);
