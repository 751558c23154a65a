/* Finding identical submissions. Unchanged templates and blank files are not compared. */
#pragma once

#include "class/report/work.h"

/* The fingerprints of the files that some student left as their template. */
jv identical_templates(const struct regrade *regrade);

/* The same for two students whose graded files are the same; null for one who wrote none. */
jv identical_key(const struct work *work, jv templates);
