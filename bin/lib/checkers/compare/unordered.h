/* Comparing lines in any order. It keeps 16 bytes for each expected line, and none of the actual.
 */
#pragma once

#include "checkers/compare/lines.h"

struct verdict compare_unordered(struct lines *expected, struct lines *actual);
