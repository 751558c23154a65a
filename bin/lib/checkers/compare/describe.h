/* A difference in words, such that two lines that differ never look alike. */
#pragma once

#include "checkers/compare/match.h"

/* In quotes, cut to the part around the offset CENTRE, with invisible characters spelled out. */
char *describe_line(struct text line, size_t centre);

char *describe_difference(const struct lines *expected, const struct lines *actual,
                          struct mismatch at);
