#include "upload/names.h"

enum { LONGEST_PATH = 600 };

static const char *next_part(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

const char *name_prefix(const char *path, const char *name)
{
    for (const char *at = path; at; at = next_part(at))
        if (same(at, name))
            return substring(path, (size_t)(at - path));
    return NULL;
}

const char *name_folder_prefix(const char *path, const char *name, bool any_case)
{
    size_t size = strlen(name);
    for (const char *at = path; at; at = next_part(at))
        if ((any_case ? strncasecmp : strncmp)(at, name, size) == 0 && at[size] == '/')
            return substring(path, (size_t)(at - path));
    return NULL;
}

const char *name_place(const char *path)
{
    return substring(path, (size_t)(path_base(path) - path));
}

/* The length of the suffix at AT that marks a copy, such as " (1)" or "-2"; or 0. */
static size_t suffix_size(const char *at)
{
    size_t lead = starts_with(at, " (") ? 2 : *at == '(' || *at == '-' || *at == ' ' ? 1 : 0;
    size_t digits = strspn(at + lead, DIGITS);
    if (strncasecmp(at, " copy", 5) == 0)
        return 5;
    if (strncasecmp(at, " - copy", 7) == 0)
        return 7;
    if (!lead || !digits)
        return 0;
    return at[lead - 1] != '(' ? lead + digits : at[lead + digits] == ')' ? lead + digits + 1 : 0;
}

static bool resembles(const char *given, const char *name)
{
    while (*name) {
        while (*name == '.' && suffix_size(given))
            given += suffix_size(given);
        if (strncasecmp(given++, name++, 1) != 0)
            return false;
    }
    while (suffix_size(given))
        given += suffix_size(given);
    return !*given || strcasecmp(given, ".txt") == 0;
}

bool name_resembles(const char *path, const char *name)
{
    const char *extension = strrchr(path_base(name), '.');
    char *doubled = format("%s%s", name, extension ? extension : "");
    const char *at = path;
    while (at && !resembles(at, name) && !resembles(at, doubled))
        at = next_part(at);
    free(doubled);
    return at;
}

const char *name_without_copy_suffix(const char *name)
{
    const char *base = path_base(name);
    for (size_t end = strlen(base); end > 0; end--)
        for (size_t at = 1; (!base[end] || base[end] == '.') && at < end; at++)
            if (at + suffix_size(base + at) == end)
                return format("%.*s%s", (int)(base + at - name), name, base + end);
    return NULL;
}

const char *name_archive_ending(const char *name)
{
    static const char *const endings[] = {
        ".zip",    ".7z",      ".rar",    ".tar",     ".tgz", ".tbz", ".tbz2", ".txz",
        ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".gz",  ".bz2", ".xz",   ".zst"};
    const char *base = path_base(name);
    for (size_t i = 0, size = strlen(base); i < sizeof endings / sizeof *endings; i++)
        if (size > strlen(endings[i]) &&
            strcasecmp(base + size - strlen(endings[i]), endings[i]) == 0)
            return base + size - strlen(endings[i]);
    return NULL;
}

int name_depth(const char *name)
{
    int depth = 0;
    for (const char *at = name; at; at = next_part(at))
        depth++;
    return depth;
}

bool name_is_storable(const char *name)
{
    bool fits = strlen(name) <= LONGEST_PATH && name_depth(name) <= FOLDER_DEPTH_LIMIT / 2;
    for (const char *at = name; fits && at; at = next_part(at))
        fits = strcspn(at, "/") <= NAME_MAX;
    return fits;
}

bool name_matches_any(const char *name, struct list patterns)
{
    FOR_EACH (char, pattern, patterns)
        if (fnmatch(pattern, name, FNM_PATHNAME | FNM_PERIOD | FNM_LEADING_DIR) == 0)
            return true;
    return false;
}

struct list names_of_installations(void)
{
    return LIST("venv", ".venv", "node_modules", ".makegrade", ".devcontainer");
}

char *names_missing_message(struct list missing, const struct list *arrived)
{
    char *message = format("Missing required submission files: %s", list_join(missing, ", "));
    if (!arrived)
        return message;
    return format("%s\nThe upload holds: %s", message,
                  arrived->count ? excerpt_line(list_join(*arrived, ", ")) : "nothing");
}

struct list names_absent_from(const char *folder, struct list names)
{
    struct list absent = {0};
    FOR_EACH (char, name, names)
        if (!is_file(path_join(folder, name)) && !folder_names(path_join(folder, name)).count)
            list_add(&absent, name);
    return absent;
}
