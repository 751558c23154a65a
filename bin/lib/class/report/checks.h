/* Each check's pass rate and discrimination, gathered one student at a time. */
#pragma once

#include "class/report/work.h"

enum { MOST_CHECKS = 2000 };

/* Counts a fully graded member. Returns the checks that they missed, as hexadecimal digits in
 * which bit N % 4 of digit N / 4 stands for the Nth of checks_summary. */
jv checks_count(const struct work *work);

/* For each: step, name, students, passed, mean, and discrimination where it is defined. */
jv checks_summary(void);

/* Were there more than MOST_CHECKS? */
bool checks_overflowed(void);
