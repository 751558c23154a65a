#include "run/walk.h"
#include "run/vacant.h"

static bool walk(struct found found, bool (*visit)(const struct found *, void *), void *context)
{
    if (fstatat(found.folder, found.name, &found.about, AT_SYMLINK_NOFOLLOW) != 0 ||
        !visit(&found, context) || !S_ISDIR(found.about.st_mode))
        return true;
    if (found.depth + 1 >= FOLDER_DEPTH_LIMIT)
        return false;
    if (is_vacant(&found.about))
        return true;
    int inner = openat(found.folder, found.name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *listing = inner < 0 ? NULL : fdopendir(inner);
    if (!listing)
        return true;
    bool whole = true;
    struct list names = names_or_vacancy(listing);
    FOR_EACH (char, name, names) {
        char *path = path_join(found.path, name);
        whole &=
            walk((struct found){inner, name, path, found.root, found.depth + 1}, visit, context);
        free(path);
    }
    list_free(&names);
    closedir(listing);
    return whole;
}

bool walk_live(const char *root, bool (*visit)(const struct found *, void *), void *context)
{
    return walk((struct found){AT_FDCWD, root, root, root, -1}, visit, context);
}
