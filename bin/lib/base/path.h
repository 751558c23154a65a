/* File names, what kind of thing they name, and finding programs by name. */
#pragma once

#include "base/list.h"

bool is_file(const char *path);
bool is_folder(const char *path);
bool is_executable(const char *path); /* a file with its owner's execute bit */
bool exists(const char *path);        /* a dangling link too */

/* A device or a pipe. To rename over /dev/null or /dev/stdout, as root can, breaks the machine. */
bool is_stream(const char *path);

/* FOLDER/NAME; NAME alone where FOLDER is "." or NAME is absolute. */
char *path_join(const char *folder, const char *name);
const char *path_base(const char *path);
char *path_folder(const char *path);

/* Without "./", doubled or trailing slashes. NULL if it is absolute, empty or holds "..". */
char *path_inside(const char *path);

/* Is PATH that folder itself, or anything beneath it? */
bool path_within(const char *path, const char *folder);
bool path_within_any(const char *path, struct list folders);
bool path_holds_any(const char *folder, struct list paths);

/* With links resolved as far as the path exists. */
char *path_absolute(const char *path);

/* The program that NAME means on the search path SEARCH, or NULL. */
char *path_find_program(const char *name, const char *search);
const char *path_search(void); /* PATH */
