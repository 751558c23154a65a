/* Causes of failure that a beginner cannot see in what a tool prints. Advice changes no score: it
 * becomes a note, once, of a step that lost points. */
#pragma once

#include "run/student.h"

/* After a run whose output may be incomplete. If STUDENT is secret it says nothing, since student
 * code chooses whether it would. */
void advise_on_buffer(const struct student *student, struct ending ending);

/* For grade-check: a note on those of the student's files that are in UTF-16, or NULL. */
const char *advice_on_encoding(void);
