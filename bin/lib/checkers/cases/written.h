/* A file that student code had to write, against the one that was expected. */
#pragma once

#include "checkers/compare/compare.h"

/* Compares NAME in WORK with NAME in EXPECTED: as text in the way HOW, or byte for byte if the
 * expected file is not text. No student code may be running. No link in WORK is followed, and only
 * a regular file is opened. */
struct verdict written_compare(const struct comparison *how, const char *expected, const char *work,
                               const char *name);
