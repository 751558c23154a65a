/* The variables that a solution gives a value. A test takes them from the student's kernel, even
 * where a built-in or an earlier test's variable has the name. */
#pragma once

#include "base/base.h"

/* The names that the Python in SOLUTION binds outside its functions and classes, by a rough scan.
 * Only those that TESTS spells out are listed, so that the list gives nothing away. */
jv names_bound(const char *solution, const char *tests);
