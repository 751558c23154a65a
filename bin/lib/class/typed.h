/* Marks that were typed in the report. A page cannot see the disk, so it never offers a new MARKS,
 * which could replace a colleague's. Each save is a file of its own, and a regrade adds those.
 * The last cell of a row is JSON: the "lab", the mark's "id", and the marks that its author had
 * seen, which it may go "over". */
#pragma once

#include "class/regrade.h"

/* The saved files that lie beside PATH, which is MARKS; the oldest first. */
struct list typed_files(const char *path);

/* Adds their marks to PATH, each only once, and moves the files to marks-kept/. A mark never
 * replaces one that its author had not seen: PATH then gets both. */
void typed_add(const struct regrade *regrade, const char *path);

/* An object whose keys are the ids of those that were ever added. */
jv typed_ids(const struct regrade *regrade);
