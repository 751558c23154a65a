#include "upload/unpack.h"
#include "upload/accepted.h"
#include "upload/names.h"

static const char *common_folder(struct list files)
{
    char *root = NULL;
    FOR_EACH (struct upload_file, file, files) {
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

/* Does the name of FILE fit another wanted name better than it fits NAME? */
static bool fits_another_name(const struct search *search, const struct upload_file *file,
                              const char *name)
{
    FOR_EACH (char, other, search->wanted.names)
        if (!same(other, name) && name_prefix(file->name, other) &&
            !(name_prefix(file->name, name) && strlen(name) > strlen(other)))
            return true;
    return list_has(search->used, file->name);
}

static bool base_is_unique(const struct search *search, const char *name)
{
    FOR_EACH (char, other, search->wanted.names)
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
    FOR_EACH (struct upload_file, file, search->listing.files)
        if (exact ? same(file->name, path) || same(file->name, name)
                  : name_resembles(file->name, sought) && !fits_another_name(search, file, name))
            list_add(&files, file);
    return files;
}

static bool find_file(struct search *search, const char *name, bool exact)
{
    struct list files = candidates_for(search, name, exact);
    if (!files.count)
        return false;
    const struct upload_file *file = search_choose(search, files, name);
    if (!file)
        return true;
    search_take(search, file, name);
    search->has_copy_suffix |=
        name_without_copy_suffix(file->name) && !name_prefix(file->name, name);
    accepted_learn(search, name, name_place(file->name));
    if (!same(file->name, name))
        search_note_rename(search, file->name, name);
    return true;
}

static bool find_folder(struct search *search, const char *name, bool any_case)
{
    struct list places = {0};
    FOR_EACH (struct upload_file, file, search->listing.files)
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
    FOR_EACH (struct upload_file, file, search->listing.files) {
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

/* A student who zips the whole lab brings other copies of each file along. */
static struct list labs_own_folders(struct list names)
{
    struct list folders = list_words("partial solution wrong hidden checks eval graded regrade "
                                     "autograder_build"),
                skipped = {0};
    FOR_EACH (char, folder, folders) {
        bool wanted = false;
        FOR_EACH (char, name, names)
            wanted |= list_has(list_split(name, "/"), folder);
        if (!wanted)
            list_add(&skipped, folder);
    }
    return skipped;
}

static struct listing list_upload(const char *upload, struct wanted wanted)
{
    struct listing listing = {.bounds = {UPLOAD_MIB, UPLOAD_FILES},
                              .skipped = names_of_installations(),
                              .lab_folders = labs_own_folders(wanted.names),
                              .zip_depth = 2};
    FOR_EACH (char, name, wanted.names) {
        list_add(&listing.keep_zipped, path_base(name));
        list_add(&listing.student_folders, substring(name, strcspn(name, "/")));
    }
    FOR_EACH (char, pattern, wanted.patterns)
        list_add(&listing.student_folders, substring(pattern, strcspn(pattern, "/")));
    struct listing again = listing;
    listing_fill(&listing, upload);
    FOR_EACH (struct upload_file, file, listing.files)
        if (!file->opened)
            return listing;
    /* With nothing beside it, a folder named "solution" is the student's own. */
    list_add(&again.student_folders, "solution");
    listing_fill(&again, upload);
    return again;
}

struct unpacked unpack(const char *upload, struct wanted wanted)
{
    struct search search = {.wanted = wanted};
    struct list not_found = {0};
    search.listing = list_upload(upload, wanted);
    search.root = common_folder(search.listing.files);
    /* Exact names first, so that no guess takes a file that is wanted under its own name. */
    FOR_EACH (char, name, wanted.names)
        if (!find_file(&search, name, true))
            list_add(&not_found, name);
    FOR_EACH (char, name, not_found)
        if (!find_folder(&search, name, false) && !find_file(&search, name, false) &&
            !find_folder(&search, name, true))
            list_add(&search.found.missing, name);
    accepted_take(&search);
    FOR_EACH (struct upload_file, file, search.listing.files)
        if (!file->opened)
            list_add(&search.found.arrived, file->name);
    if (search.listing.refusal)
        return (struct unpacked){.refusal = search.listing.refusal};
    return search.found;
}
