/* What the staff have issued, as a student's folder remembers it in .makegrade/. Unpacking a
 * corrected handout over an earlier one removes nothing, so both must be told from the student's
 * own work. */
#pragma once

#include "base/base.h"

/* The lists that a handout of ENTRIES and TEMPLATES carries. */
struct list issued_lists(struct list entries, struct list templates);

/* Windows drops them when it unzips a handout. Does nothing in any other folder. */
void issued_restore_execute_bits(void);

/* Did an earlier handout hold the file, while the latest does not? */
bool is_withdrawn(const char *name);

/* Without what an editor changes unasked: the kind of line end, and those at the very end. */
struct text template_plain(struct text content);

/* Is this a handout? Was CONTENT the template of NAME in its latest version, or in any? */
bool templates_are_listed(void);
bool is_latest_template(const char *name, struct text content);
bool is_issued_template(const char *name, struct text content);

/* The next handout overwrites the list of templates, so it is copied to one that stays. */
bool templates_are_remembered(void);
void templates_remember(void);

/* The files that the handout in this folder came with; none if it does not list them. */
struct list issued_files(const char *handout);
