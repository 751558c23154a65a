#include "lab/withdrawn.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/json.h"
#include "base/path.h"
#include "lab/files.h"

#define LATEST ".makegrade/files"
#define ALL ".makegrade/handouts"

struct list withdrawn_manifests(struct list entries)
{
    struct text text = text_of("");
    FOR_EACH (struct entry, entry, entries)
        text_printf(&text, "%s\n", entry->name);
    return LIST((void *)entry_new(LATEST, text, false),
                (void *)entry_new(format(ALL "/%.12s", digest_of(text)), text, false));
}

static void mark(jv *withdrawn, const char *manifest, bool gone)
{
    struct list names = list_split(file_read_typed(manifest).data, "\n");
    FOR_EACH (char, name, names)
        json_set(withdrawn, name, jv_bool(gone));
}

static jv read_manifests(void)
{
    jv withdrawn = jv_object();
    struct list manifests = folder_files(ALL);
    if (manifests.count < 2 || !is_file(LATEST))
        return withdrawn;
    FOR_EACH (char, manifest, manifests)
        mark(&withdrawn, path_join(ALL, manifest), true);
    mark(&withdrawn, LATEST, false);
    return withdrawn;
}

bool is_withdrawn(const char *name)
{
    static jv withdrawn;
    static bool known;
    if (!known)
        withdrawn = read_manifests();
    known = true;
    /* A handout leaves out a program that one of its rules builds. */
    return json_get_flag(withdrawn, name) && !is_compiled(name);
}
