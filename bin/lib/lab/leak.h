/* Finding answers in what is about to be handed out. Spacing, comment marks and boilerplate are
 * ignored, so that code which was pasted, indented or commented out is still found. */
#pragma once

#include "base/base.h"

/* HANDOUT's entries, made ready for the searches below. */
struct list leak_index(struct list handout);

/* Looks for a run of the solution's own lines: those of SECRET, which has the solution's line
 * numbers, that are not in TEMPLATE. Adds a sentence to FINDINGS for each file that has one. */
void leak_find_lines(struct list index, const struct entry *secret, struct text template,
                     struct list *findings);

/* Looks for a file that is a copy of ANSWER, which may be binary or too short to have a run. */
void leak_find_copy(struct list index, const struct entry *answer, struct list *findings);

/* Do they differ in nothing but comments, blank lines and line ends? Empty files give nothing
 * away, and so never count. */
bool leak_is_same_code(struct text template, struct text solution);

/* Looks for the whole of SECRET, which is one of SECRETS. */
void leak_find_file(struct list index, const struct entry *secret, struct list secrets,
                    struct list *findings);
