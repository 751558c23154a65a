#include "class/layout.h"
#include "platform/canvas.h"
#include "platform/gradescope-export.h"
#include "platform/moodle.h"
#include "upload/names.h"

/* <name>/<file>, or an archive such as <name>.zip. A folder and a zip of one name may be two
 * students. */
static struct ownership in_plain(const char *name)
{
    const char *slash = strchr(name, '/');
    if (slash == name || starts_with(name, "./") || starts_with(name, "../") ||
        (!slash && !name_archive_ending(name)))
        return (struct ownership){0};
    const char *end = name + strlen(name), *stem = slash ? slash : name_archive_ending(name);
    return (struct ownership){text_between(name, slash ? slash : end), text_between(name, stem),
                              text_between(name, stem), slash ? slash + 1 : name};
}

const struct platform plain_folders = {"plain", in_plain};

/* In the order to try them. Almost any download would pass for plain folders. */
static const struct platform *const platforms[] = {&gradescope, &moodle, &canvas, &plain_folders,
                                                   NULL};

const struct platform *platform_named(const char *name)
{
    for (size_t i = 0; platforms[i]; i++)
        if (same(platforms[i]->name, name))
            return platforms[i];
    die("the layout must be gradescope, canvas, moodle or plain, not \"%s\"", name);
}

struct ownership layout_owner(const struct layout *layout, const char *name)
{
    return starts_with(name, layout->root) ? layout->platform->owner_of(name + strlen(layout->root))
                                           : (struct ownership){0};
}

static struct list those_owned(struct ownership *all, size_t count)
{
    struct list owned = {0};
    for (size_t i = 0; i < count; i++)
        if (all[i].owner)
            list_add(&owned, &all[i]);
    return owned;
}

struct ownership *layout_owners(const struct layout *layout, struct list names)
{
    struct ownership *all = allocate(names.count * sizeof *all);
    for (size_t i = 0; i < names.count; i++)
        all[i] = layout_owner(layout, names.items[i]);
    if (layout->platform->settle)
        layout->platform->settle(those_owned(all, names.count));
    return all;
}

struct fit {
    size_t files, strays; /* with an owner, and without; a folder of strays counts as one */
    bool several_owners;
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
        fit.several_owners |= !same(owner, first);
        ownership_free(ownership);
    }
    return fit;
}

static bool fits(struct layout layout, struct list names, bool requested)
{
    const struct platform *platform = layout.platform;
    if (platform->metadata_name)
        return list_has(names, format("%s%s", layout.root, platform->metadata_name));
    struct fit fit = fit_of(layout, names);
    bool look_alike =
        platform->is_look_alike &&
        platform->is_look_alike(those_owned(layout_owners(&layout, names), names.count));
    return fit.files && (requested || (fit.files >= fit.strays && !look_alike));
}

/* The only folder in ROOT; NULL if there are more, or a zip beside it could be a submission. */
static const char *deeper_root(const char *root, struct list names)
{
    const char *deeper = NULL;
    FOR_EACH (char, name, names) {
        if (!starts_with(name, root) || (deeper && starts_with(name, deeper)))
            continue;
        const char *slash = strchr(name + strlen(root), '/');
        if (slash ? deeper != NULL : name_archive_ending(name) != NULL)
            return NULL;
        deeper = slash ? text_between(name, slash + 1) : deeper;
    }
    return deeper;
}

/* A lone folder is taken for the whole class if it holds several students, and else for one. */
static const char *plain_root(struct list names)
{
    for (const char *root = ""; root; root = deeper_root(root, names)) {
        struct fit fit = fit_of((struct layout){&plain_folders, root}, names);
        if (fit.several_owners && (!*root || fit.files >= fit.strays))
            return root;
    }
    return "";
}

struct layout layout_of(struct list names, const char *requested, bool zipped)
{
    const struct platform *only = requested ? platform_named(requested) : NULL;
    for (const char *root = ""; root; root = deeper_root(root, names))
        for (size_t i = 0; platforms[i] && platforms[i] != &plain_folders; i++)
            if ((!only || only == platforms[i]) &&
                fits((struct layout){platforms[i], root}, names, only))
                return (struct layout){platforms[i], root};
    if (only && only != &plain_folders)
        die("the download is not in %s's layout", requested);
    return (struct layout){&plain_folders, zipped ? plain_root(names) : ""};
}
