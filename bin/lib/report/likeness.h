/* Which submissions are the same work. Templates and blank files are nobody's work. */
#pragma once

#include "report/work.h"

/* The class's untouched templates: the files that anyone's feedback calls unchanged. */
jv likeness_templates(const struct regrade *regrade);

/* A string that identical submissions share, line ends aside; null where there is no work. */
jv likeness_of(const struct work *work, jv templates);
