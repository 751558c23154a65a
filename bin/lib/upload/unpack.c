#include "upload/unpack.h"
#include "base/digest.h"
#include "base/excerpt.h"
#include "base/file.h"
#include "base/path.h"
#include "upload/accepted.h"
#include "upload/names.h"

#include <string.h>

static const char *wrapper_of(struct list files)
{
    char *root = NULL;
    FOR_EACH (struct arrival, file, files) {
        if (file->opened)
            continue;
        root = root ? root : format("%s", file->name);
        size_t shared = 0;
        for (size_t i = 0; root[i] && root[i] == file->name[i]; i++)
            shared = root[i] == '/' ? i + 1 : shared;
        root[shared] = '\0';
    }
    return root ? root : "";
}

/* Is FILE, by its own name, the answer to a different wish? */
static bool is_anothers(const struct search *search, const struct arrival *file, const char *name)
{
    FOR_EACH (char, other, search->wishes.names)
        if (!same(other, name) && name_prefix(file->name, other) &&
            !(name_prefix(file->name, name) && strlen(name) > strlen(other)))
            return true;
    return list_has(search->used, file->name);
}

static bool base_is_unique(const struct search *search, const char *name)
{
    FOR_EACH (char, other, search->wishes.names)
        if (!same(other, name) && same(path_base(other), path_base(name)))
            return false;
    return true;
}

static struct list candidates_for(const struct search *search, const char *name, bool exact)
{
    struct list files = {0};
    const char *path = format("%s%s", search->root, name);
    /* An upload made by dragging files in has lost their folders. */
    const char *sought = base_is_unique(search, name) ? path_base(name) : name;
    FOR_EACH (struct arrival, file, search->arrivals.files)
        if (exact ? same(file->name, path) || same(file->name, name)
                  : name_resembles(file->name, sought) && !is_anothers(search, file, name))
            list_add(&files, file);
    return files;
}

static bool find_file(struct search *search, const char *name, bool exact)
{
    struct list files = candidates_for(search, name, exact);
    if (!files.count)
        return false;
    const struct arrival *file = search_choose(search, files, name);
    if (!file)
        return true;
    search_take(search, file, name);
    search->marked |= name_unmarked(file->name) && !name_prefix(file->name, name);
    accepted_learn(search, name, name_place(file->name));
    if (!same(file->name, name))
        search_note(search, name, format("Used %s as %s.", excerpt_line(file->name), name));
    return true;
}

static bool find_folder(struct search *search, const char *name, bool any_case)
{
    struct list places = {0};
    FOR_EACH (struct arrival, file, search->arrivals.files)
        if (name_folder_prefix(file->name, name, any_case))
            list_add_new(&places, name_folder_prefix(file->name, name, any_case));
    if (list_has(places, search->root))
        places = LIST(search->root);
    if (places.count > 1 && !any_case)
        search_note(search, name,
                    format("More than one folder could be %s. Upload only one.", name));
    if (places.count != 1)
        return false;
    const char *place = places.items[0];
    FOR_EACH (struct arrival, file, search->arrivals.files) {
        const char *own = name_folder_prefix(file->name, name, any_case);
        if (own && same(own, place))
            search_take(search, file,
                        format("%s%s", name, file->name + strlen(place) + strlen(name)));
    }
    if (any_case)
        search_note(search, name,
                    format("Used the folder %s, though its letter case differs.", name));
    accepted_learn(search, name, format("%s%s", place, name_place(name)));
    return true;
}

static struct arrivals arrivals_for(const char *upload, struct wishes wishes)
{
    struct arrivals arrivals = {.bounds = {UPLOAD_MIB, UPLOAD_FILES},
                                .skipped = names_of_installations(),
                                .labs_own = wishes.skipped,
                                .zip_depth = 2};
    FOR_EACH (char, name, wishes.names) {
        list_add(&arrivals.keep_zipped, path_base(name));
        list_add(&arrivals.students, substring(name, strcspn(name, "/")));
    }
    FOR_EACH (char, pattern, wishes.patterns)
        list_add(&arrivals.students, substring(pattern, strcspn(pattern, "/")));
    struct arrivals again = arrivals;
    arrivals_list(&arrivals, upload);
    FOR_EACH (struct arrival, file, arrivals.files)
        if (!file->opened)
            return arrivals;
    /* With nothing beside it, a folder named "solution" is the student's own. */
    list_add(&again.students, "solution");
    arrivals_list(&again, upload);
    return again;
}

struct unpacked unpack(const char *upload, struct wishes wishes)
{
    struct search search = {.wishes = wishes, .found = {.sources = jv_object()}};
    struct list unfound = {0};
    search.arrivals = arrivals_for(upload, wishes);
    search.root = wrapper_of(search.arrivals.files);
    /* Exact names first, so that no guess takes a file that another wish names. */
    FOR_EACH (char, name, wishes.names)
        if (!find_file(&search, name, true))
            list_add(&unfound, name);
    FOR_EACH (char, name, unfound)
        if (!find_folder(&search, name, false) && !find_file(&search, name, false) &&
            !find_folder(&search, name, true))
            list_add(&search.found.missing, name);
    accepted_take(&search);
    FOR_EACH (struct arrival, file, search.arrivals.files)
        if (!file->opened)
            list_add(&search.found.arrived, file->name);
    if (is_file(upload))
        json_set_text(&search.found.sources, upload, digest_file(upload));
    if (search.arrivals.refusal)
        return (struct unpacked){.refusal = search.arrivals.refusal,
                                 .sources = search.found.sources};
    return search.found;
}
