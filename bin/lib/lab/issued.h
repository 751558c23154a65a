/* What the staff have issued, as a student's folder remembers it in .makegrade/. Unpacking a
 * corrected handout over an earlier one removes nothing, so both must be told from the student's
 * own work. */
#pragma once

#include "base/base.h"

/* Every file that a copy of the lab came with, as lines of DIGEST NAME. */
#define COPY_DIGESTS ".makegrade/digests"

/* What a student's make adds to .makegrade/. */
#define EARLIER_TEMPLATES ".makegrade/earlier-templates"
#define BUILT_FOR ".makegrade/built-for"

/* The lists that a handout of ENTRIES and TEMPLATES carries. BUILT_HERE names what its rules
 * are to build. */
struct list issued_lists(struct list entries, struct list templates, struct list built_here);

struct list issued_built_in(const char *handout); /* that list */

/* Removes what those rules built for an earlier handout. */
void issued_remove_outdated(void);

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
