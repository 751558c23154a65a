/* The sheet that Canvas imports. */
#pragma once

#include "platform/canvas.h"

/* Why Canvas could not tell who PERSON is, in a class downloaded from SOURCE; or NULL. */
const char *canvas_sheet_problem(const struct platform *source, const struct person *person);

/* TOTALS has a text for each of PEOPLE. Dies if Canvas would pass over a column of that TITLE. */
struct text canvas_sheet(const struct platform *source, const char *title, const char *maximum,
                         struct list people, struct list totals);
