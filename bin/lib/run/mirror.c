#include "run/mirror.h"
#include "run/links.h"

enum { MOST_ENTRIES = 20000 };

struct copying {
    const char *from, *to;
    struct list without;
    double most_mib, bytes;
    int entries;
};

static bool add_size(const char *name, const char *path, const struct stat *about, void *context)
{
    struct copying *copying = context;
    if (path_within_any(path, copying->without))
        return false;
    copying->bytes += (double)about->st_size;
    if (++copying->entries > MOST_ENTRIES || copying->bytes > copying->most_mib * MIB)
        die("%s holds more than %g MiB or %d files. Use a folder with only the student's files, or "
            "raise the step's `disk`",
            copying->from, copying->most_mib, MOST_ENTRIES);
    return true;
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

/* An absolute link into the folder must lead into the folder's copy. */
static void copy_link(const struct copying *copying, const char *from, const char *to)
{
    const char *target = link_target(AT_FDCWD, from);
    if (path_within(target, copying->from))
        target = format("%s%s", copying->to, target + strlen(copying->from));
    file_remove(to);
    if (symlink(target, to) != 0)
        die_errno("cannot make the link %s", to);
}

static bool copy_entry(const char *name, const char *path, const struct stat *about, void *context)
{
    const struct copying *copying = context;
    struct stat present;
    char *to = path_join(copying->to, name);
    /* An entry of another kind at the destination is neither replaced nor written through. */
    bool usable = !path_within(copying->to, path) && !path_within_any(path, copying->without) &&
                  !path_within_any(to, copying->without) &&
                  (lstat(to, &present) != 0 || !((present.st_mode ^ about->st_mode) & S_IFMT));
    if (usable && S_ISDIR(about->st_mode)) {
        folder_make(to);
        chmod(to, (about->st_mode & 0777) | S_IRWXU);
    } else if (usable && S_ISREG(about->st_mode)) {
        copy_file(path, about, to);
    } else if (usable && S_ISLNK(about->st_mode)) {
        copy_link(copying, path, to);
    } else if (usable && S_ISFIFO(about->st_mode)) {
        mkfifo(to, about->st_mode & 0777);
    }
    free(to);
    return usable;
}

static bool drop_surplus(const char *name, const char *path, const struct stat *about,
                         void *context)
{
    const struct mirror *mirror = context;
    struct stat wanted;
    char *counterpart = path_join(mirror->original, name);
    bool keep = lstat(counterpart, &wanted) == 0 && !((wanted.st_mode ^ about->st_mode) & S_IFMT) &&
                !path_within_any(counterpart, mirror->without);
    if (!keep)
        folder_remove(path);
    free(counterpart);
    return keep;
}

/* We date copies to whole seconds, so that even a write in the same clock tick changes the time. */
static bool add_state(const char *name, const char *path, const struct stat *about, void *state)
{
    text_printf(state, "%s %o", name, (unsigned)about->st_mode);
    if (S_ISLNK(about->st_mode))
        text_put(state, link_target(AT_FDCWD, path));
    if (S_ISREG(about->st_mode)) {
        text_add(state, (const char *)&about->st_size, sizeof about->st_size);
        text_add(state, (const char *)&about->st_mtim, sizeof about->st_mtim);
        text_add(state, (const char *)&about->st_ctim, sizeof about->st_ctim);
    }
    return true;
}

/* An entry of the original, as it was when we copied it. */
struct copied {
    struct stat about;
    char name[];
};

static bool note_copied(const char *name, const char *path, const struct stat *about, void *context)
{
    struct mirror *mirror = context;
    struct copied *copied = allocate(sizeof *copied + strlen(name) + 1);
    char *original = path_join(mirror->original, name);
    memcpy(copied->name, name, strlen(name));
    lstat(original, &copied->about);
    list_add(&mirror->copied, copied);
    free(original);
    return true;
}

static void copy_afresh(struct mirror *mirror)
{
    folder_make(mirror->copy);
    chmod(mirror->copy, 0755);
    folder_walk(mirror->copy, drop_surplus, mirror);
    folder_walk(mirror->original, copy_entry,
                &(struct copying){mirror->original, mirror->copy, mirror->without});
    list_free(&mirror->copied);
    text_free(&mirror->state);
    folder_walk(mirror->copy, note_copied, mirror);
    folder_walk(mirror->copy, add_state, &mirror->state);
}

struct mirror mirror_open(const char *original, const char *copy, struct list without,
                          double most_mib)
{
    struct mirror mirror = {original, copy, without};
    folder_walk(original, add_size, &(struct copying){original, copy, without, most_mib});
    copy_afresh(&mirror);
    return mirror;
}

void mirror_restore(struct mirror *mirror)
{
    struct text state = {0};
    folder_walk(mirror->copy, add_state, &state);
    if (!text_equal(state, mirror->state))
        copy_afresh(mirror);
    text_free(&state);
}

static bool has_changed(const char *path, const struct stat *before)
{
    struct stat now;
    return lstat(path, &now) != 0 || now.st_ino != before->st_ino ||
           now.st_size != before->st_size ||
           memcmp(&now.st_mtim, &before->st_mtim, sizeof now.st_mtim) != 0;
}

void mirror_keep(struct mirror *mirror)
{
    struct list spared = {0};
    list_extend(&spared, mirror->without);
    /* Backwards, so that a folder is empty by its turn. */
    for (size_t i = mirror->copied.count; i-- > 0;) {
        const struct copied *copied = mirror->copied.items[i];
        const char *original = path_join(mirror->original, copied->name);
        struct stat now;
        if (!S_ISDIR(copied->about.st_mode) && has_changed(original, &copied->about))
            list_add(&spared, original);
        else if (lstat(path_join(mirror->copy, copied->name), &now) != 0 ||
                 ((now.st_mode ^ copied->about.st_mode) & S_IFMT))
            remove(original);
    }
    folder_walk(mirror->copy, copy_entry,
                &(struct copying){mirror->copy, mirror->original, spared});
}

struct list mirror_translate(const struct mirror *mirror, struct list argv)
{
    struct list translated = {0};
    FOR_EACH (char, word, argv)
        list_add(&translated, !strstr(word, mirror->original)
                                  ? word
                                  : replaced(word, format("%s/", mirror->original),
                                             format("%s/", mirror->copy)));
    return translated;
}
