/* Files that a program leaves for a later command's tools to load unasked, such as a json.py beside
 * a Python grader. Other files pass from one command to the next untouched. */
#pragma once

#include "checkers/env/box.h"

/* Does TEXT hold NAME, and not just as part of a longer word? */
bool mentions(const char *text, const char *name);

/* Removes them, and says so in LOG. It spares the GIVEN entries, and what the instructor's TEXTS
 * name. */
void planted_remove(const struct box *box, struct list given, struct list texts, struct text *log);
