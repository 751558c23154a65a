/* Showing what a step prints while it runs, on standard error: each line cleaned, and led by the
 * step's name. run/live.h is the other end. */
#pragma once

#include "lab/lab.h"

/* Until this is called there is no file, and nothing to show. */
void watch_begin(const struct lab *lab, const struct step *step);
const char *watch_file(void);

/* Shows the new whole lines or, if nothing is new, an unfinished one. */
void watch_show(void);

/* Shows all that is left. */
void watch_end(void);
