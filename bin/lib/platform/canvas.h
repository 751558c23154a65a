/* Canvas: the names in an assignment's download, its gradebook, and the sheet that it imports. */
#pragma once

#include "platform/platform.h"

extern const struct platform canvas;

#define CANVAS_MAXIMUM_ROW "Points Possible" /* the first cell of the row of maxima */
#define CANVAS_READ_ONLY "(read only)"       /* in that row, for a column that Canvas computes */
#define CANVAS_EXCUSED "EX"
#define CANVAS_SCHOOL_ID_HEADINGS "SIS User ID", "SIS Login ID"

/* "Lab 1 " for the heading "Lab 1 (4711)", which ends with the assignment's number. */
const char *canvas_title_in(const char *heading);

/* The sheet to import, for a class downloaded from SOURCE. Dies if Canvas cannot know its ids. */
struct text canvas_sheet_start(const struct platform *source, const char *title,
                               const char *maximum);
void canvas_sheet_add(struct text *sheet, const struct platform *source,
                      const struct person *person, const char *total);
