/* Each check's pass rate and discrimination, gathered one student at a time. */
#pragma once

#include "class/report/work.h"

enum { MOST_CHECKS = 2000 };

/* Counts a member whose checkers all ran. Returns the checks that they missed, as hexadecimal
 * digits in which bit N % 4 of digit N / 4 stands for the Nth of the lab's "checks". */
jv checks_count(const struct work *work);

/* Adds "checks" to LAB, and "moreChecks", which is true if there were more than MOST_CHECKS. */
void checks_describe(jv *lab);
