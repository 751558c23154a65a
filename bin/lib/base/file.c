#include "base/file.h"
#include "base/folder.h"

const char *file_label(const char *path)
{
    return !path ? "the given text" : same(path, "-") ? "standard input" : path;
}

int file_open(const char *path)
{
    int file = same(path, "-") ? fcntl(0, F_DUPFD_CLOEXEC, 3) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        die_errno("cannot read %s", file_label(path));
    return file;
}

size_t file_read_some(int file, char *buffer, size_t size, const char *path)
{
    ssize_t got;
    while ((got = read(file, buffer, size)) < 0)
        if (errno != EINTR)
            die_errno("cannot read %s", file_label(path));
    return (size_t)got;
}

struct text file_read(const char *path)
{
    struct text content = text_of("");
    char buffer[65536];
    struct stat about;
    int file = file_open(path);
    bool too_large = fstat(file, &about) == 0 && about.st_size > FILE_LIMIT;
    for (size_t got; !too_large && (got = file_read_some(file, buffer, sizeof buffer, path));) {
        text_add(&content, buffer, got);
        too_large = content.size > FILE_LIMIT;
    }
    if (too_large)
        die("%s is larger than the limit of %ld MiB", file_label(path), FILE_LIMIT / MIB);
    close(file);
    return content;
}

struct text file_read_typed(const char *path)
{
    struct text raw = file_read(path), text = text_plain(raw);
    text_free(&raw);
    return text;
}

bool file_holds(const char *path, struct text content)
{
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || (size_t)about.st_size != content.size)
        return false;
    struct text present = file_read(path);
    bool equal = text_equal(present, content);
    text_free(&present);
    return equal;
}

bool file_write_all(int file, const char *data, size_t size)
{
    while (size) {
        ssize_t wrote = write(file, data, size);
        if (wrote < 0 && errno != EINTR)
            return false;
        if (wrote > 0) {
            data += wrote;
            size -= (size_t)wrote;
        }
    }
    return true;
}

static _Noreturn void abandon(const char *partial, const char *label)
{
    int cause = errno;
    unlink(partial);
    errno = cause;
    die_errno("cannot write %s", label);
}

static bool create(const char *path, struct text content, bool executable, const char *label)
{
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    mode_t mode = executable ? 0777 : 0666;
    int file = open(path, flags, mode);
    if (file < 0 && errno == ENOENT) {
        folder_make(path_folder(path));
        file = open(path, flags, mode);
    }
    if (file < 0 && errno == EEXIST)
        return false;
    if (file < 0)
        die_errno("cannot write %s", label);
    if (!file_write_all(file, content.data, content.size) || close(file) != 0)
        abandon(path, label);
    return true;
}

bool file_create(const char *path, struct text content, bool executable)
{
    return create(path, content, executable, path);
}

void file_replace(const char *path, struct text content, bool executable)
{
    if (is_stream(path)) {
        int stream = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        if (stream < 0 || !file_write_all(stream, content.data, content.size) || close(stream) != 0)
            die_errno("cannot write %s", path);
        return;
    }
    char *folder = path_folder(path), *partial;
    int attempt = 0;
    do
        partial = format("%s/.makegrade-%d-%d.tmp", folder, (int)getpid(), attempt++);
    while (!create(partial, content, executable, path));
    if (rename(partial, path) != 0)
        abandon(partial, path);
    free(partial);
    free(folder);
}

void file_copy(const char *from, const char *to)
{
    struct text content = file_read(from);
    if (!file_create(to, content, is_executable(from)))
        die("cannot copy %s: %s exists", from, to);
    text_free(&content);
}

static bool copy_entry(const char *name, const char *path, const struct stat *about, void *to)
{
    char *copy = path_join(to, name);
    if (S_ISDIR(about->st_mode))
        folder_make(copy);
    else if (S_ISREG(about->st_mode))
        file_copy(path, copy);
    free(copy);
    return true;
}

void folder_copy(const char *from, const char *to)
{
    folder_make(to);
    folder_walk(from, copy_entry, (void *)to);
}

void file_set_aside(const char *path, const char *kept)
{
    folder_make(path_folder(kept));
    if (rename(path, kept) != 0)
        die_errno("cannot move %s out of the way", path);
}

void file_remove(const char *path)
{
    if (unlink(path) != 0 && errno != ENOENT && errno != ENOTDIR)
        die_errno("cannot remove %s", path);
}

void file_lock(const char *path)
{
    folder_make(path_folder(path));
    struct flock whole = {.l_type = F_WRLCK};
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 || fcntl(file, F_SETLKW, &whole) != 0)
        die_errno("cannot lock %s", path);
}
