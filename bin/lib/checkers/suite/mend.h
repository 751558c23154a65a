/* What test tools write as JUnit XML is often not XML. */
#pragma once

#include "base/base.h"

/* One document, on the same lines, whose root holds every suite in REPORT. Text between suites is
 * left out, and a byte that XML forbids becomes "?". Sets ERROR for a DOCTYPE. */
struct text xunit_mend(struct text report, const char **error);
