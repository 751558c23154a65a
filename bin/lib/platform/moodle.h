/* Moodle: the names in an assignment's download, and its grading worksheet. */
#pragma once

#include "platform/platform.h"

extern const struct platform moodle;

#define MOODLE_GRADE_HEADING "Grade"
#define MOODLE_MAXIMUM_HEADING "Maximum grade"

/* A worksheet's headings are in the teacher's language, but these columns keep their places. */
enum { MOODLE_ID_COLUMN, MOODLE_NAME_COLUMN };
