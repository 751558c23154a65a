#include "base/entry.h"

struct entry *entry_new(const char *name, struct text content, bool executable)
{
    return NEW(struct entry, name, content, executable);
}

struct entry *entry_from_file(const char *name, const char *path)
{
    return entry_new(name, file_read(path), is_executable(path));
}

struct entry *entry_find(struct list entries, const char *name)
{
    FOR_EACH (struct entry, entry, entries)
        if (same(entry->name, name))
            return entry;
    return NULL;
}

void entries_add_under(struct list *entries, const char *folder, struct list more)
{
    FOR_EACH (struct entry, entry, more)
        list_add(entries,
                 entry_new(path_join(folder, entry->name), entry->content, entry->executable));
}

bool entries_reach(struct list entries, const char *path)
{
    FOR_EACH (struct entry, entry, entries)
        if (path_within(entry->name, path))
            return true;
    return false;
}

struct list entries_from_folder(const char *folder)
{
    struct list entries = {0};
    FOR_EACH (char, name, folder_files(folder))
        list_add(&entries, entry_from_file(name, path_join(folder, name)));
    return entries;
}

static bool drop_other(const char *name, const char *path, const struct stat *about, void *entries)
{
    bool wanted = false;
    FOR_EACH (struct entry, entry, *(struct list *)entries)
        wanted |= S_ISDIR(about->st_mode)
                      ? path_within(entry->name, name) && !same(entry->name, name)
                      : same(entry->name, name);
    if (!wanted)
        folder_remove(path);
    return wanted;
}

void entry_write(const struct entry *entry, const char *folder)
{
    char *path = path_join(folder, entry->name);
    if (!file_holds(path, entry->content) || is_executable(path) != entry->executable)
        file_replace(path, entry->content, entry->executable);
}

void entries_write(struct list entries, const char *folder)
{
    folder_make(folder);
    folder_walk(folder, drop_other, &entries);
    FOR_EACH (struct entry, entry, entries)
        entry_write(entry, folder);
}
