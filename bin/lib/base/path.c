#include "base/path.h"
#include "base/text.h"

static mode_t mode_of(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 ? about.st_mode : 0;
}

bool is_file(const char *path)
{
    return S_ISREG(mode_of(path));
}

bool is_folder(const char *path)
{
    return S_ISDIR(mode_of(path));
}

bool is_executable(const char *path)
{
    mode_t mode = mode_of(path);
    return S_ISREG(mode) && (mode & S_IXUSR);
}

bool exists(const char *path)
{
    struct stat about;
    return lstat(path, &about) == 0;
}

bool is_stream(const char *path)
{
    mode_t mode = mode_of(path);
    return S_ISCHR(mode) || S_ISFIFO(mode) || starts_with(path, "/dev/std") ||
           starts_with(path, "/dev/fd/");
}

char *path_join(const char *folder, const char *name)
{
    struct text path = {0};
    if (!same(folder, ".") && name[0] != '/') {
        text_put(&path, folder);
        text_put(&path, ends_with(folder, "/") ? "" : "/");
    }
    text_put(&path, name);
    return path.data;
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return format(".");
    return substring(path, slash == path ? 1 : (size_t)(slash - path));
}

char *path_inside(const char *path)
{
    struct list parts = list_split(path, "/"), kept = {0};
    FOR_EACH (char, part, parts)
        if (!same(part, "."))
            list_add(&kept, part);
    char *clean =
        path[0] != '/' && kept.count && !list_has(kept, "..") ? list_join(kept, "/") : NULL;
    free(kept.items);
    list_free(&parts);
    return clean;
}

bool path_within(const char *path, const char *folder)
{
    size_t size = strlen(folder);
    return starts_with(path, folder) && (!path[size] || path[size] == '/' || same(folder, "/"));
}

bool path_within_any(const char *path, struct list folders)
{
    FOR_EACH (char, folder, folders)
        if (path_within(path, folder))
            return true;
    return false;
}

bool path_holds_any(const char *folder, struct list paths)
{
    FOR_EACH (char, path, paths)
        if (path_within(path, folder))
            return true;
    return false;
}

char *path_absolute(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    if (same(path, ".") || same(path, "/"))
        die_errno("cannot find the current folder");
    char *folder = path_absolute(path_folder(path));
    const char *base = path_base(path);
    if (!*base || same(base, "."))
        return folder;
    return same(base, "..") ? path_folder(folder) : path_join(folder, base);
}

char *path_find_program(const char *name, const char *search)
{
    struct list folders = list_split(search, ":");
    char *found = NULL;
    for (size_t i = 0; i < folders.count && !found; i++) {
        char *path = format("%s/%s", (char *)folders.items[i], name);
        if (access(path, X_OK) == 0 && is_file(path))
            found = path;
        else
            free(path);
    }
    list_free(&folders);
    return found;
}

const char *path_search(void)
{
    const char *search = getenv("PATH");
    return search ? search : "/usr/local/bin:/usr/bin:/bin";
}
