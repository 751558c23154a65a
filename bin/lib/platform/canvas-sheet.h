/* The sheet that Canvas imports. */
#pragma once

#include "platform/canvas.h"

/* The sheet to import, for a class downloaded from SOURCE. Dies if Canvas cannot know its ids. */
struct text canvas_sheet_start(const struct platform *source, const char *title,
                               const char *maximum);
void canvas_sheet_add(struct text *sheet, const struct platform *source,
                      const struct person *person, const char *total);
