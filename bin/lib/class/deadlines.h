/* DUE and EXTENSIONS, turned into the metadata that the policies read. */
#pragma once

#include "class/roster.h"

struct deadlines {
    const char *due; /* "" if it is not set */
    jv extensions;   /* by person */
};

/* Takes the settings as they were typed, or "". EXTENSIONS is a path. Dies if there is a late
 * penalty that could not be computed for everyone in ROSTER. */
struct deadlines deadlines_read(const struct roster *roster, const char *due,
                                const char *extensions, const char *late_penalty);

/* Seconds since 1970; NAN unless TEXT is a time with its offset. */
double time_seconds(const char *text);

/* In the shape of Gradescope's submission_metadata.json. */
jv deadlines_metadata(const struct deadlines *deadlines, const struct member *member);
