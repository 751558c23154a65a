#include "mirror.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 20000 };

struct size {
    const char *folder;
    long long bytes, entries;
};

static bool add_size(const char *name, const char *path, const struct stat *about, void *context)
{
    struct size *size = context;
    size->bytes += about->st_size;
    if (++size->entries > MOST_ENTRIES || size->bytes > FILE_LIMIT)
        die("%s holds more than %ld MiB or %d files; use a folder with only the student's files",
            size->folder, FILE_LIMIT / MIB, MOST_ENTRIES);
    return true;
}

void mirror_limit(const char *folder)
{
    folder_walk(folder, add_size, &(struct size){.folder = folder});
}

/* Compared by content: student code can give a changed file any size and time it likes. */
static void copy_file(const char *from, const struct stat *about, const char *to)
{
    struct stat present;
    struct text content = file_read(from);
    if (lstat(to, &present) != 0 || present.st_mode != about->st_mode || !file_holds(to, content)) {
        file_replace(to, content, false);
        chmod(to, about->st_mode & 0777);
        utimensat(AT_FDCWD, to,
                  (struct timespec[]){{.tv_sec = about->st_mtime}, {.tv_sec = about->st_mtime}}, 0);
    }
    text_free(&content);
}

static bool copy_entry(const char *name, const char *path, const struct stat *about, void *folder)
{
    struct stat present;
    char *to = path_join(folder, name);
    /* A link of the user's is neither replaced nor written through. */
    bool usable =
        !path_within(folder, path) && (lstat(to, &present) != 0 || !S_ISLNK(present.st_mode));
    if (usable && S_ISDIR(about->st_mode))
        folder_make(to);
    else if (usable && S_ISREG(about->st_mode))
        copy_file(path, about, to);
    free(to);
    return usable;
}

static bool drop_surplus(const char *name, const char *path, const struct stat *about,
                         void *original)
{
    struct stat wanted;
    char *counterpart = path_join(original, name);
    bool keep = lstat(counterpart, &wanted) == 0 && !((wanted.st_mode ^ about->st_mode) & S_IFMT);
    if (!keep)
        folder_remove(path);
    free(counterpart);
    return keep;
}

void mirror(const char *original, const char *copy)
{
    folder_make(copy);
    folder_walk(copy, drop_surplus, (void *)original);
    folder_walk(original, copy_entry, (void *)copy);
}

static bool list_file(const char *name, const char *path, const struct stat *about, void *names)
{
    if (S_ISREG(about->st_mode))
        list_add(names, format("%s", name));
    return true;
}

struct list mirror_listing(const char *copy)
{
    struct list names = {0};
    folder_walk(copy, list_file, &names);
    return names;
}

void mirror_back(const char *copy, const char *original, struct list before)
{
    FOR_EACH (char, name, before)
        if (!is_file(path_join(copy, name)))
            file_remove(path_join(original, name));
    folder_walk(copy, copy_entry, (void *)original);
}
