/* The report's part of the search for similar submissions. */
#pragma once

#include "class/regrade.h"

/* Adds similar.json to the page, or else a summary that says why there is none. */
void similar_add(const struct regrade *regrade);
