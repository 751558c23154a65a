/* Decimal numbers as they are written, with every digit, where a float would keep about 19. */
#pragma once

#include "base/base.h"

/* Points into the text that it was read from. */
struct decimal {
    bool negative;
    const char *digits; /* the first that is not 0; NULL if the number is zero */
    const char *point;  /* or where it would be */
    long exponent;
    long highest, lowest; /* the powers of ten of the first and last digits that are not 0 */
};

/* The size of the number that TEXT starts with, or 0. It may end in a bare point, as in "1.". */
size_t decimal_read(const char *text, struct decimal *number);

/* How far apart A and B are. It is 0 only if they are equal. */
long double decimal_distance(const struct decimal *a, const struct decimal *b);

/* Adds NUMBER with no exponent, and no sign, point or 0 that it can do without. */
void decimal_add(struct text *out, const struct decimal *number);
