#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

void folder_make(const char *path)
{
    if (mkdir(path, 0777) == 0 || is_folder(path))
        return;
    if (!exists(path) && !is_folder(path_folder(path)))
        folder_make(path_folder(path));
    if (mkdir(path, 0777) != 0 && !(errno == EEXIST && is_folder(path)))
        die_errno("cannot make the folder %s", path);
}

char *folder_make_unique(const char *prefix)
{
    char *path = format("%sXXXXXX", prefix);
    if (!mkdtemp(path))
        die_errno("cannot make a folder in %s", path_folder(path));
    return path;
}

const char *folder_temporary(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && is_folder(chosen) ? chosen : "/tmp";
}

struct list folder_names_in(DIR *folder)
{
    struct list names = {0};
    for (struct dirent *entry; (entry = readdir(folder));)
        if (!same(entry->d_name, ".") && !same(entry->d_name, ".."))
            list_add(&names, substring(entry->d_name, strlen(entry->d_name)));
    return names;
}

struct list folder_names(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return (struct list){0};
    struct list names = folder_names_in(folder);
    closedir(folder);
    list_sort_unique(&names);
    return names;
}

struct walk {
    const char *root;
    int (*examine)(const char *, struct stat *);
    folder_visitor *visit;
    void *context;
};

static bool walk_from(const struct walk *walk, const char *parent, const char *folder, int depth)
{
    bool whole = true;
    struct list bases = folder_names(folder);
    FOR_EACH (char, base, bases) {
        char *name = path_join(parent, base), *path = format("%s/%s", walk->root, name);
        struct stat about;
        if (walk->examine(path, &about) != 0)
            whole &= errno != ENAMETOOLONG;
        else if (walk->visit(name, path, &about, walk->context) && S_ISDIR(about.st_mode))
            whole &= depth < FOLDER_DEPTH_LIMIT && walk_from(walk, name, path, depth + 1);
        free(name);
        free(path);
    }
    list_free(&bases);
    return whole;
}

bool folder_walk(const char *root, folder_visitor *visit, void *context)
{
    return walk_from(&(struct walk){root, lstat, visit, context}, ".", root, 1);
}

bool is_litter(const char *name)
{
    static const char *const patterns[] = {"__pycache__",
                                           "__MACOSX",
                                           ".DS_Store",
                                           "._*",
                                           "Thumbs.db",
                                           "desktop.ini",
                                           ".git",
                                           "*~",
                                           "#*#",
                                           ".#*",
                                           ".*.sw?",
                                           ".makegrade-*.tmp",
                                           ".*_cache",
                                           ".idea",
                                           ".vscode",
                                           "*.pyc",
                                           "*.bak",
                                           "*.orig",
                                           "*.rej",
                                           "*.from-partial-*",
                                           "*:Zone.Identifier",
                                           ".ipynb_checkpoints",
                                           "CMakeCache.txt",
                                           "CMakeFiles"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (fnmatch(patterns[i], path_base(name), 0) == 0)
            return true;
    return false;
}

static bool list_file(const char *name, const char *path, const struct stat *about, void *names)
{
    if (is_litter(name))
        return false;
    if (S_ISREG(about->st_mode))
        list_add(names, format("%s", name));
    return true;
}

struct list folder_files(const char *root)
{
    struct list names = {0};
    if (!walk_from(&(struct walk){root, stat, list_file, &names}, ".", root, 1))
        die("%s has folders nested more than %d deep", root, FOLDER_DEPTH_LIMIT);
    return names;
}

/* Student code can nest folders past any stack or path length, so a deep subtree is moved up into
 * TOP, where the next pass finds it. Returns whether the entry is gone. */
static bool remove_at(int parent, const char *name, int top, int depth)
{
    static unsigned moves;
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT ||
        unlinkat(parent, name, AT_REMOVEDIR) == 0)
        return true;
    int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    int file = openat(parent, name, flags);
    if (file < 0 && errno == EACCES && fchmodat(parent, name, 0700, 0) == 0)
        file = openat(parent, name, flags);
    DIR *folder = file < 0 ? NULL : fdopendir(file);
    if (!folder)
        return false;
    fchmod(file, 0700);
    if (depth > FOLDER_DEPTH_LIMIT) {
        closedir(folder);
        return renameat(parent, name, top, format(".deep-%d-%u", (int)getpid(), moves++)) == 0;
    }
    bool removed = true;
    for (struct list names; removed && (names = folder_names_in(folder)).count; rewinddir(folder)) {
        FOR_EACH (char, inner, names)
            removed &= remove_at(file, inner, depth ? top : file, depth + 1);
        list_free(&names);
    }
    closedir(folder);
    return removed && (unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT);
}

void folder_remove_at(int parent, const char *name)
{
    if (!remove_at(parent, name, parent, 0))
        die_errno("cannot remove %s", name);
}

bool folder_try_remove(const char *path)
{
    return remove_at(AT_FDCWD, path, AT_FDCWD, 0);
}

void folder_remove(const char *path)
{
    folder_remove_at(AT_FDCWD, path);
}

static void remove_tree(void *path)
{
    folder_remove(path);
}

void folder_remove_at_end(const char *path)
{
    at_end(remove_tree, (void *)path);
}
