#include "checkers/cases/written.h"
#include "checkers/compare/match.h"

/* Why NAME is not a file that can be read, or NULL. */
static const char *obstacle(const char *work, const char *name)
{
    struct stat about = {0};
    const char *path = work;
    FOR_EACH (char, part, list_split(name, "/")) {
        path = path_join(path, part);
        if (lstat(path, &about) != 0)
            return errno == EACCES ? "cannot be read" : "was not written";
        if (S_ISLNK(about.st_mode))
            break;
    }
    if (!S_ISREG(about.st_mode))
        return "is not an ordinary file: a link, a pipe or a folder does not count";
    return access(path, R_OK) == 0 ? NULL : "cannot be read";
}

static bool is_text(struct text content)
{
    for (size_t at = 0, size; at < content.size; at += size) {
        long character = character_at(content, at, &size);
        if (character <= 0 || (character < ' ' && !strchr("\t\n\r\f\033", (int)character)))
            return false;
    }
    return true;
}

static const char *first_other_byte(struct text expected, const char *path)
{
    static char buffer[65536];
    const char *difference = NULL;
    size_t at = 0, got;
    int file = file_open(path);
    while (!difference && (got = file_read_some(file, buffer, sizeof buffer, path)))
        for (size_t i = 0; i < got && !difference; i++, at++)
            if (at == expected.size)
                difference = format("it is longer than the %zu bytes expected", expected.size);
            else if (buffer[i] != expected.data[at])
                difference = format("the byte at offset %zu is 0x%02x, but 0x%02x is expected", at,
                                    (unsigned char)buffer[i], (unsigned char)expected.data[at]);
    close(file);
    if (!difference && at < expected.size)
        return format("it has %zu bytes, but %zu are expected", at, expected.size);
    return difference;
}

struct verdict written_compare(const struct comparison *how, const char *expected, const char *work,
                               const char *name)
{
    const char *why = obstacle(work, name), *path = path_join(work, name);
    if (why)
        return (struct verdict){format("the file %s %s", name, why), 0};
    struct source wanted = {path_join(expected, name)};
    struct text content = file_read(wanted.path);
    struct verdict verdict;
    if (is_text(content)) {
        verdict = compare(how, wanted, (struct source){path});
    } else {
        verdict.difference = first_other_byte(content, path);
        verdict.fraction = !verdict.difference;
    }
    text_free(&content);
    if (verdict.difference)
        verdict.difference = format("in the file %s, %s", name, verdict.difference);
    return verdict;
}
