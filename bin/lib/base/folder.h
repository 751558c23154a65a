/* Folders and the trees beneath them. */
#pragma once

#include "base/list.h"

enum { FOLDER_DEPTH_LIMIT = 32 };

void folder_make(const char *path); /* with its parents */

/* A new folder for its owner alone, whose name starts with PREFIX. */
char *folder_make_unique(const char *prefix);
const char *folder_temporary(void); /* TMPDIR */

/* The names in a folder, sorted; none if it cannot be read. */
struct list folder_names(const char *path);
struct list folder_names_in(DIR *folder); /* in any order */

/* Calls VISIT for everything beneath ROOT, parents first, in sorted order, without following
 * links. NAME is relative to ROOT. It enters the folders for which VISIT returns true, and returns
 * false if the tree was nested past the limit. */
typedef bool folder_visitor(const char *name, const char *path, const struct stat *about,
                            void *context);
bool folder_walk(const char *root, folder_visitor *visit, void *context);

/* The names of the files beneath ROOT, without litter. It follows links, so it is only for
 * folders that the user made. */
struct list folder_files(const char *root);

/* What editors, desktops and interpreters leave behind. */
bool is_litter(const char *name);

/* Removes a file or tree whatever its modes and depth, following no link. */
void folder_remove(const char *path);
bool folder_try_remove(const char *path); /* false, where the others die */
void folder_remove_at(int parent, const char *name);
void folder_remove_at_end(const char *path);
