/* Regular expressions, through PCRE2, within bounds of time and memory. */
#pragma once

#include "base/base.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* FLAGS are PCRE2's. Dies, naming WHERE, if it is malformed. */
pcre2_code *pattern_compile(struct text pattern, uint32_t flags, const char *where);

/* Looks from the offset START, and sets it and END to the match. A subject on which the search
 * passes its bounds does not match. */
bool pattern_find(const pcre2_code *pattern, struct text subject, size_t *start, size_t *end);
