#include "class/layout.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

static char *before(const char *start, const char *end)
{
    return substring(start, (size_t)(end - start));
}

/* submission_<id>/<file> */
static struct ownership in_gradescope(const char *name)
{
    const char *id = starts_with(name, "submission_") ? name + strlen("submission_") : "";
    const char *end = id + strspn(id, DIGITS);
    if (end == id || *end != '/')
        return (struct ownership){0};
    return (struct ownership){before(name, end), "", before(name, end), end + 1};
}

/* <name>[_LATE]_<userid>_<attachmentid>_<file> */
static struct ownership in_canvas(const char *name)
{
    for (const char *at = name; !strchr(name, '/') && (at = strchr(at, '_')); at++) {
        const char *user_end = at + 1 + strspn(at + 1, DIGITS);
        if (user_end == at + 1 || *user_end != '_')
            continue;
        const char *end = user_end + 1 + strspn(user_end + 1, DIGITS);
        if (end == user_end + 1 || *end != '_' || !end[1])
            continue;
        bool late = at - name >= 5 && strncasecmp(at - 5, "_LATE", 5) == 0;
        const char *id = before(at + 1, user_end);
        return (struct ownership){id, id, before(name, late ? at - 5 : at), end + 1};
    }
    return (struct ownership){0};
}

/* <Full Name>_<id>_assignsubmission_file[_]/<file>, or the same as a flat prefix */
static struct ownership in_moodle(const char *name)
{
    const char *mark = strstr(name, "_assignsubmission_"), *id = mark;
    while (mark && id > name && strchr(DIGITS, id[-1]))
        id--;
    if (!mark || id == mark || id == name || id[-1] != '_' ||
        memchr(name, '/', (size_t)(mark - name)))
        return (struct ownership){0};
    const char *file = mark + strlen("_assignsubmission_");
    file += strcspn(file, "_/");
    file += *file == '_';
    file += *file == '/';
    if (!*file)
        return (struct ownership){0};
    return (struct ownership){before(id, mark), before(id, mark), before(name, id - 1), file};
}

static bool is_zip(const char *name)
{
    return strlen(name) > 4 && strcasecmp(name + strlen(name) - 4, ".zip") == 0;
}

/* <name>/<file>, or <name>.zip. A folder and a zip of one name may be two students. */
static struct ownership in_plain(const char *name)
{
    const char *slash = strchr(name, '/');
    if (slash)
        return (struct ownership){before(name, slash), before(name, slash), before(name, slash),
                                  slash + 1};
    if (!is_zip(name))
        return (struct ownership){0};
    const char *stem = before(name, name + strlen(name) - 4);
    return (struct ownership){name, stem, stem, "submission.zip"};
}

static const struct {
    const char *name;
    struct ownership (*read)(const char *name);
} layouts[] = {{"gradescope", in_gradescope},
               {"moodle", in_moodle},
               {"canvas", in_canvas},
               {"plain", in_plain}};
enum { LAYOUTS = sizeof layouts / sizeof *layouts };

struct ownership layout_owner(const struct layout *layout, const char *name)
{
    for (size_t i = 0; i < LAYOUTS; i++)
        if (same(layouts[i].name, layout->name) && starts_with(name, layout->root))
            return layouts[i].read(name + strlen(layout->root));
    return (struct ownership){0};
}

static bool fits_most(struct layout layout, struct list names)
{
    size_t fitting = 0;
    if (same(layout.name, "gradescope"))
        return list_has(names, format("%s%s", layout.root, GRADESCOPE_METADATA));
    FOR_EACH (char, name, names)
        fitting += layout_owner(&layout, name).owner != NULL;
    return 2 * fitting >= names.count && fitting;
}

/* ROOT and one more folder, if that holds everything. */
static const char *deeper_root(const char *root, struct list names)
{
    const char *first = names.items[0], *slash = strchr(first + strlen(root), '/');
    const char *deeper = slash ? before(first, slash + 1) : NULL;
    FOR_EACH (char, name, names)
        if (!deeper || !starts_with(name, deeper))
            return NULL;
    return deeper;
}

/* A lone folder may be the class, or its only student: only a class holds several of them. */
static const char *plain_root(struct list names)
{
    for (const char *root = ""; root; root = deeper_root(root, names)) {
        struct layout layout = {"plain", root};
        const char *first = NULL;
        bool several = false;
        FOR_EACH (char, name, names) {
            const char *owner = layout_owner(&layout, name).owner;
            first = first ? first : owner;
            several |= owner && !same(owner, first);
        }
        if (several && (!*root || fits_most(layout, names)))
            return root;
    }
    return "";
}

struct layout layout_of(struct list names, const char *wish, bool zipped)
{
    if (wish && !list_has(LIST("gradescope", "canvas", "moodle", "plain"), wish))
        die("the layout must be gradescope, canvas, moodle or plain, not \"%s\"", wish);
    for (const char *root = ""; root; root = deeper_root(root, names))
        for (size_t i = 0; i < LAYOUTS - 1; i++)
            if ((!wish || same(wish, layouts[i].name)) &&
                fits_most((struct layout){layouts[i].name, root}, names))
                return (struct layout){layouts[i].name, root};
    if (wish && !same(wish, "plain"))
        die("the download is not in %s's layout", wish);
    return (struct layout){"plain", zipped ? plain_root(names) : ""};
}
