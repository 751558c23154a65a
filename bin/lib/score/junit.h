/* JUnit XML, the report that CI systems read. */
#pragma once

#include "score/report.h"

/* A suite for each step, with a case for each check; one case where the checks are not known. */
void junit_print(const struct report *report);
