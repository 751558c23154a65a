/* In a handout, which templates the staff have issued. That tells a file which is merely from an
 * older handout from one that was worked on, and shows when partial/ was edited by mistake. */
#pragma once

#include "base/entry.h"
#include "lab/lab.h"

/* The list of TEMPLATES that a handout carries. */
struct entry *editions_entry(struct list templates);

bool editions_are_listed(void);
bool is_edition(const char *name, struct text content);

/* Is there nothing for editions_attend to do or say? */
bool editions_are_settled(const struct lab *lab);

/* Remembers this handout's editions for after the next one is unpacked, and saves work that was
 * done in partial/, which the next one would overwrite. */
void editions_attend(const struct lab *lab);
