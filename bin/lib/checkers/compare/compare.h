/* Is an output the expected one, and where does it first differ? share/doc/cases.md has the rules.
 */
#pragma once

#include "checkers/compare/comparison.h"

struct verdict compare(const struct comparison *how, struct source expected, struct source actual);
