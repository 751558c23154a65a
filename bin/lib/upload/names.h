/* How the name of a file in an upload relates to a name that the lab wants. */
#pragma once

#include "base/base.h"

/* The zip in which a split keeps an unusual upload. Its files go by the names that they came with.
 */
#define PACKED_NAME "packed-upload.zip"

/* What stands before NAME, if PATH ends with it as whole parts: "" or "folder/". Else NULL. */
const char *name_prefix(const char *path, const char *name);

/* The same, if PATH is inside a folder of that name. */
const char *name_folder_prefix(const char *path, const char *name, bool any_case);

/* What stands before PATH's last part. */
const char *name_place(const char *path);

/* Does PATH end with NAME but for letter case and what browsers, Canvas and Notepad add:
 * "model (1).py", "model-1.py", "model copy.py", "model.py.txt"? */
bool name_resembles(const char *path, const char *name);

/* "util.h" for "util-1.h", and "util.v2.h" for "util.v2-1.h"; NULL if NAME has no such suffix. */
const char *name_without_copy_suffix(const char *name);

/* Where ".zip", ".tar.gz" or the like starts in NAME; or NULL. ".gz" alone is one, since a browser
 * saves a second copy as "a.tar (1).gz". */
const char *name_archive_ending(const char *name);

int name_depth(const char *name); /* how many parts it has */

/* Is it short and shallow enough to be written beneath a folder of ours? */
bool name_is_storable(const char *name);

/* Shell patterns, as for `accepts`. One that matches a folder takes what is in it. */
bool name_matches_any(const char *name, struct list patterns);

/* Folders that a package manager or a handout fills. They are never part of an answer. */
struct list names_of_installations(void);

/* "Missing required submission files: ...", and what did arrive if that is given. */
char *names_missing_message(struct list missing, const struct list *arrived);

/* Those of NAMES that in FOLDER are neither a file nor a folder with something in it. */
struct list names_absent_from(const char *folder, struct list names);
