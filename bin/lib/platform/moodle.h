/* Moodle: the names in an assignment's download, and its grading worksheet. */
#pragma once

#include "platform/platform.h"

extern const struct platform moodle;

#define MOODLE_NAME_HEADING "Full name"
#define MOODLE_GRADE_HEADING "Grade"
#define MOODLE_MAXIMUM_HEADING "Maximum grade"
#define MOODLE_SCALE_HEADING "Scale"
#define MOODLE_UNLOCKED_HEADING "Grade can be changed"
#define MOODLE_GROUP_HEADING "Group"
#define MOODLE_COMMENT_HEADING "Feedback comments"

/* A worksheet's headings are in the teacher's language, but these columns keep their places. */
enum { MOODLE_ID_COLUMN, MOODLE_NAME_COLUMN };

/* The name under which "Upload multiple feedback files in a zip" gives FILE to whoever had NUMBER
 * in the download. NAME, which Moodle passes over, must hold no underscore or slash. */
char *moodle_feedback_name(const char *name, const char *number, const char *file);
