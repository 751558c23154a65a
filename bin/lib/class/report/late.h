/* When a member's work came in, and what the policies made of it. */
#pragma once

#include "class/report/work.h"

/* Adds to ROW "submitted" and "due", in seconds since 1970, where they are known; "late", if the
 * download says so; and "policies", the rows that policies added to the results, each with a
 * "title", a "score" and a "text". */
void late_add(const struct work *work, jv *row);
