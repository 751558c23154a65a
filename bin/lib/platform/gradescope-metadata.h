/* Gradescope's submission_metadata.json, which a regrade writes for the policies to read. */
#pragma once

#include "platform/platform.h"

/* PERSONAL_DUES has a deadline for each of PEOPLE. Any of the times may be "". */
jv metadata_new(const char *submitted_at, const char *due, struct list people,
                struct list personal_dues);

/* The deadline of each user, their own or else the common one; "" where there is neither. */
struct list metadata_dues(jv metadata);
