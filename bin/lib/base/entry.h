/* A named file held in memory, on its way into a zip or a folder. */
#pragma once

#include "base/file.h"
#include "base/folder.h"

struct entry {
    const char *name;
    struct text content;
    bool executable;
};

struct entry *entry_new(const char *name, struct text content, bool executable);
struct entry *entry_from_file(const char *name, const char *path);
struct entry *entry_find(struct list entries, const char *name);

/* Is any of them PATH, or beneath it? */
bool entries_reach(struct list entries, const char *path);

struct list entries_from_folder(const char *folder);
void entries_add_under(struct list *entries, const char *folder, struct list more);

/* Leaves a file that is already right untouched. */
void entry_write(const struct entry *entry, const char *folder);

/* Makes FOLDER, which must be ours, hold exactly these. */
void entries_write(struct list entries, const char *folder);
