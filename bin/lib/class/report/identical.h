/* Finding identical submissions. Unchanged templates and blank files are not compared. */
#pragma once

#include "class/report/work.h"

/* A regrade does not store the templates, so they are inferred: a file is one if a student's
 * not-started step read it, and it earned them nothing in any other step. */
jv identical_templates(const struct regrade *regrade);

/* A string that identical submissions share, line ends aside; null where there is no work. */
jv identical_key(const struct work *work, jv templates);
