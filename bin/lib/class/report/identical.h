/* Which submissions are the same work. Templates and blank files are nobody's work. */
#pragma once

#include "class/report/work.h"

/* The templates, as the class reveals them: files that someone's not-started step read, and that
 * earned them nothing in any other. */
jv identical_templates(const struct regrade *regrade);

/* A string that identical submissions share, line ends aside; null where there is no work. */
jv identical_key(const struct work *work, jv templates);
