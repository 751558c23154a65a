/* The page's feedback, files and pictures: each content once, and all within a budget that is
 * shared fairly, so that the start of the alphabet cannot use it up. */
#pragma once

#include "base/json.h"

enum { STORE_MIB = 96, STUDENT_MIB = 4 };

/* Gives the next student an equal share of the space left. WAITING counts them too. */
void store_next_student(size_t waiting);

/* The number by which the page finds the string CONTENT, or null if it does not fit. */
jv store_add(const char *content);
