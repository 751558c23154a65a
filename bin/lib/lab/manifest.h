/* The manifest: a resolved lab as a file, so that the helpers of one make cannot disagree about it.
 * Each line is a member of struct lab or struct step and its value. It is not JSON, because a path
 * or a command need not be UTF-8. */
#pragma once

#include "lab/lab.h"

struct text manifest_text(const struct lab *lab);
void manifest_add_step(struct text *text, const struct step *step);

struct lab *manifest_read(const char *path);

/* A line of the manifest, or an argument in a recipe, writes a newline as \n and a backslash as \\.
 */
char *unescaped(const char *line);
