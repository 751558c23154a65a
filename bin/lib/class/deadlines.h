/* DUE and EXTENSIONS, turned into the metadata that the policies read. */
#pragma once

#include "class/roster.h"
#include "lab/lab.h"

struct deadlines {
    const char *due; /* "" if it is not set */
    jv extensions;   /* by person */
};

/* Dies if the lab has a late penalty that could not be computed for everyone in ROSTER. */
struct deadlines deadlines_read(const struct lab *lab, const struct roster *roster);

/* In the shape of Gradescope's submission_metadata.json. */
jv deadlines_metadata(const struct deadlines *deadlines, const struct member *member);
