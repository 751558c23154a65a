/* Feedback as a comment in Moodle, which shows comments as HTML. */
#pragma once

#include "base/base.h"

/* The comment PRESENT with FEEDBACK added, in place of any that was added before. */
char *moodle_comment(const char *present, struct text feedback);
