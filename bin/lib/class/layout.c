#include "class/layout.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"

#include <stdlib.h>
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
    return (struct ownership){before(name, end), before(end, end), before(name, end), end + 1};
}

/* What follows "<digits>_" at AT; or NULL. */
static const char *after_number(const char *at)
{
    size_t digits = strspn(at, DIGITS);
    return digits && at[digits] == '_' ? at + digits + 1 : NULL;
}

/* <name>[_LATE]_<userid>_<attachmentid>_<file>. Typed text and links have no attachment. The name
 * is part of the owner because a group's, such as "team_1", can pass for a name and an id. */
static struct ownership in_canvas(const char *name)
{
    for (const char *at = name; !strchr(name, '/') && (at = strchr(at, '_')); at++) {
        const char *rest = after_number(at + 1);
        if (!rest)
            continue;
        const char *file =
            same(rest, "text.html") || same(rest, "link.html") ? rest : after_number(rest);
        if (!file || !*file)
            continue;
        bool late = at - name >= 5 && strncasecmp(at - 5, "_LATE", 5) == 0;
        char *id = before(at + 1, rest - 1), *person = before(name, late ? at - 5 : at);
        return (struct ownership){format("%s_%s", person, id), id, person, file};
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
    return (struct ownership){before(name, mark), before(id, mark), before(name, id - 1), file};
}

static bool is_zip(const char *name)
{
    return strlen(name) > 4 && strcasecmp(name + strlen(name) - 4, ".zip") == 0;
}

/* <name>/<file>, or <name>.zip. A folder and a zip of one name may be two students. */
static struct ownership in_plain(const char *name)
{
    const char *slash = strchr(name, '/');
    if (slash == name || starts_with(name, "./") || starts_with(name, "../") ||
        (!slash && !is_zip(name)))
        return (struct ownership){0};
    const char *end = name + strlen(name), *stem = slash ? slash : end - strlen(".zip");
    return (struct ownership){before(name, slash ? slash : end), before(name, stem),
                              before(name, stem), slash ? slash + 1 : "submission.zip"};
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

void ownership_free(struct ownership ownership)
{
    free(ownership.owner);
    free(ownership.id);
    free(ownership.name);
}

struct fit {
    size_t files;
    size_t strays; /* a folder of them counts as one */
    bool several;  /* owners */
};

static struct fit fit_of(struct layout layout, struct list names)
{
    struct fit fit = {0};
    char *first = NULL, *stray = NULL;
    FOR_EACH (char, name, names) {
        struct ownership ownership = layout_owner(&layout, name);
        const char *owner = ownership.owner;
        if (!owner && starts_with(name, layout.root) && !(stray && path_within(name, stray))) {
            free(stray);
            stray = substring(name, strlen(layout.root) + strcspn(name + strlen(layout.root), "/"));
            fit.strays++;
        }
        if (!owner)
            continue;
        first = first ? first : format("%s", owner);
        fit.files++;
        fit.several |= !same(owner, first);
        ownership_free(ownership);
    }
    return fit;
}

/* lab_1_2030_ann.zip and Lab_1_2031_bob.zip are two students, not Canvas's user 1. A real download
 * has several names and ids, and is not mostly one student's pile of zips. */
static bool are_numbered_zips(struct layout layout, struct list names, size_t files)
{
    enum { A_PILE = 4 };
    struct list stems = {0}, ids = {0};
    jv zips_by_id = jv_object();
    size_t zips = 0, most = 0;
    FOR_EACH (char, name, names) {
        struct ownership ownership = layout_owner(&layout, name);
        if (!ownership.owner)
            continue;
        const char *id = format("%s", ownership.id + strspn(ownership.id, "0"));
        list_add(&stems, folded(ownership.name));
        list_add(&ids, id);
        ownership_free(ownership);
        if (!is_zip(name))
            continue;
        size_t count =
            json_has(zips_by_id, id) ? (size_t)jv_number_value(json_get(zips_by_id, id)) : 0;
        json_set(&zips_by_id, id, jv_number((double)++count));
        most = count > most ? count : most;
        zips++;
    }
    list_sort_unique(&stems);
    list_sort_unique(&ids);
    return most > 1 && 2 * zips > files &&
           (stems.count == 1 || ids.count == 1 || (most >= A_PILE && 2 * most > files));
}

static bool fits(struct layout layout, struct list names, bool wished)
{
    if (same(layout.name, "gradescope"))
        return list_has(names, format("%s%s", layout.root, GRADESCOPE_METADATA));
    struct fit fit = fit_of(layout, names);
    bool look_alike = same(layout.name, "canvas") && are_numbered_zips(layout, names, fit.files);
    return fit.files && (wished || (fit.files >= fit.strays && !look_alike));
}

/* ROOT and the only folder in it, if nothing beside that could be a submission. */
static const char *deeper_root(const char *root, struct list names)
{
    const char *deeper = NULL;
    FOR_EACH (char, name, names) {
        if (!starts_with(name, root) || (deeper && starts_with(name, deeper)))
            continue;
        const char *slash = strchr(name + strlen(root), '/');
        if (slash ? deeper != NULL : is_zip(name))
            return NULL;
        deeper = slash ? before(name, slash + 1) : deeper;
    }
    return deeper;
}

/* A lone folder may be the class, or its only student: only a class holds several of them. */
static const char *plain_root(struct list names)
{
    for (const char *root = ""; root; root = deeper_root(root, names)) {
        struct fit fit = fit_of((struct layout){"plain", root}, names);
        if (fit.several && (!*root || fit.files >= fit.strays))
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
                fits((struct layout){layouts[i].name, root}, names, wish))
                return (struct layout){layouts[i].name, root};
    if (wish && !same(wish, "plain"))
        die("the download is not in %s's layout", wish);
    return (struct layout){"plain", zipped ? plain_root(names) : ""};
}
