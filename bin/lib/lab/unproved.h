/* Where no solution has proved a step, the class is the only control: a check that nobody passed
 * may be one that nobody can. */
#pragma once

#include "lab/lab.h"

/* Names each such step of a regrade, and those checks. KEYS are the students'. */
void unproved_report(const struct lab *lab, struct list keys);
