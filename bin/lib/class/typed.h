/* Marks that were typed in the report. A page cannot see the disk, so it never offers a new MARKS,
 * which could replace a colleague's. Each save is a file of its own, and a regrade adds those. */
#pragma once

#include "class/regrade.h"

/* The saved files that lie beside PATH, which is MARKS; the oldest first. */
struct list typed_files(const char *path);

/* Adds their rows to PATH, and moves them to marks-kept/. If one would replace a mark that its
 * author had not seen, it names each such pair and dies, with nothing changed. */
void typed_add(const struct regrade *regrade, const char *path);
