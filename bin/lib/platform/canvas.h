/* Canvas: the names in an assignment's download and in its feedback, and its gradebook. */
#pragma once

#include "platform/platform.h"

extern const struct platform canvas;

#define CANVAS_MAXIMUM_ROW "Points Possible" /* the first cell of the row of maxima */
#define CANVAS_READ_ONLY "(read only)"       /* in that row, for a column that Canvas computes */
#define CANVAS_EXCUSED "EX"
#define CANVAS_ANONYMOUS_PROBLEM                                                                   \
    "Canvas imports no grades while grading is anonymous. Enter them in SpeedGrader, or post "     \
    "grades and download again"
#define CANVAS_SCHOOL_ID_HEADINGS "SIS User ID", "SIS Login ID"

/* "Lab 1 " for the heading "Lab 1 (4711)", which ends with the assignment's number. */
const char *canvas_title_in(const char *heading);

/* Is it what stands for a user's id while grading is anonymous? */
bool canvas_is_anonymous(const char *id);

/* The name under which "Re-upload submissions" gives FILE to the sender of that attachment. */
char *canvas_feedback_name(const char *id, const char *attachment, const char *file);
