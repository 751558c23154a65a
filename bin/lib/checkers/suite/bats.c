/* bats prints a test named "a # skip b" just as it does a skipped test named "a". Only the source
 * tells them apart. */
#include "checkers/suite/suite.h"

static void add_names(struct list *names, const char *path)
{
    if (!ends_with(path, ".bats") || !is_file(path) || access(path, R_OK) != 0)
        return;
    FOR_EACH (char, line, list_split(file_read_typed(path).data, "\n")) {
        const char *words = trimmed(line);
        const char *quote = starts_with(words, "@test ") ? strpbrk(words, "\"'") : NULL;
        const char *end = quote ? strchr(quote + 1, *quote) : NULL;
        if (end)
            list_add(names, substring(quote + 1, (size_t)(end - quote - 1)));
    }
}

struct list bats_names(const char *path)
{
    struct list names = {0};
    add_names(&names, path);
    FOR_EACH (char, name, folder_names(path))
        add_names(&names, path_join(path, name));
    return names;
}
