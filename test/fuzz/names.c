/* The input is the names in a download or an upload, one a line. */
#include "upload/names.h"
#include "base/path.h"
#include "class/layout.h"
#include "fuzz.h"

#include <string.h>

static void assert_owners_hold(struct list names, bool zipped)
{
    struct layout layout = layout_of(names, NULL, zipped);
    struct ownership *settled = layout_owners(&layout, names);
    FOR_EACH (char, name, names) {
        struct ownership found = layout_owner(&layout, name), last = *settled++;
        assert(!found.owner == !last.owner &&
               (!last.owner || (*last.file && strstr(name, last.id))));
        if (!found.owner)
            continue;
        assert(starts_with(name, layout.root));
        assert(*found.owner && !strchr(found.owner, '/') && strstr(name, found.id));
        assert(*found.file &&
               (ends_with(name, found.file) || starts_with(found.file, "submission.")));
    }
}

/* A student chooses a file's name, and must not thereby choose whose it is. */
static void assert_owner_is_fixed(const char *layout, const char *prefix, const char *file)
{
    struct ownership found =
        layout_owner(&(struct layout){platform_named(layout), ""}, format("%s%s", prefix, file));
    assert(found.owner && ends_with(found.owner, "42") && same(found.file, file));
}

static void assert_relations_hold(const char *path, const char *wanted)
{
    const char *prefix = name_prefix(path, wanted),
               *above = name_folder_prefix(path, wanted, false);
    if (prefix)
        assert(same(format("%s%s", prefix, wanted), path) && name_resembles(path, wanted));
    if (above)
        assert(starts_with(path, format("%s%s/", above, wanted)));
    if (name_resembles(path, wanted))
        assert(strlen(path) >= strlen(wanted));
    assert(name_resembles(format("folder/%s (1).txt", path), path));
}

void examine(struct text input)
{
    struct list lines = list_split(input.data, "\n"), names = {0};
    FOR_EACH (char, line, lines)
        if (path_inside(line))
            list_add(&names, path_inside(line));
    if (!names.count)
        return;
    const char *first = names.items[0];
    assert_owners_hold(names, true);
    assert_owners_hold(names, false);
    assert_owner_is_fixed("gradescope", "submission_42/", first);
    assert_owner_is_fixed("moodle", "Ada King_42_assignsubmission_file_/", first);
    assert_owner_is_fixed("canvas", "kingada_LATE_42_977_", path_base(first));
    FOR_EACH (char, name, names)
        assert_relations_hold(name, first);
    assert(is_safe_to_show(names_missing_message(LIST("a.py"), &names)));
}
