#include "upload/unpack.h"
#include "upload/accepted.h"
#include "upload/names.h"
#include "upload/partial.h"
#include "upload/required.h"
#include "upload/spelling.h"

enum { LOOK_NAMES = 250000, LOOK_MIB = 1024, LOOK_ARCHIVES = 64, LOOK_SECONDS = 60 };
enum { MOST_ARRIVED = 1000 };

static const char *common_folder(struct list files)
{
    char *root = NULL;
    FOR_EACH (struct upload_file, file, files) {
        if (file->opened || file->problem)
            continue;
        root = root ? root : format("%s", file->name);
        size_t shared = 0;
        for (size_t i = 0; root[i] && root[i] == file->name[i]; i++)
            shared = root[i] == '/' ? i + 1 : shared;
        root[shared] = '\0';
    }
    return root ? root : "";
}

/* A student who zips the whole lab brings other copies of each file along. */
static struct list labs_own_folders(struct list names)
{
    struct list folders =
                    list_words("solution wrong hidden checks eval graded regrade autograder_build"),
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

static struct listing listing_for(struct wanted wanted)
{
    struct listing listing = {.left = {LOOK_NAMES, LOOK_MIB * MIB, LOOK_ARCHIVES, LOOK_SECONDS},
                              .skipped = names_of_installations(),
                              .lab_folders = labs_own_folders(wanted.names)};
    FOR_EACH (char, name, wanted.names) {
        list_add(&listing.keep_packed, path_base(name));
        list_add(&listing.student_folders, substring(name, strcspn(name, "/")));
    }
    FOR_EACH (char, pattern, wanted.patterns)
        list_add(&listing.student_folders, substring(pattern, strcspn(pattern, "/")));
    return listing;
}

static struct listing list_upload(const char *upload, struct wanted wanted)
{
    struct listing listing = listing_for(wanted), again = listing_for(wanted);
    listing_fill(&listing, upload);
    FOR_EACH (struct upload_file, file, listing.files)
        if (!file->opened)
            return listing;
    /* With nothing beside it, a folder named "solution" is the student's own. */
    listing_close(&listing);
    list_add(&again.student_folders, "solution");
    listing_fill(&again, upload);
    return again;
}

static struct list shallowest_names(struct list files)
{
    struct list names = {0};
    for (int depth = 1; depth <= FOLDER_DEPTH_LIMIT && names.count < MOST_ARRIVED; depth++)
        FOR_EACH (struct upload_file, file, files)
            if (names.count < MOST_ARRIVED && !file->opened && name_depth(file->name) == depth)
                list_add(&names, file->name);
    return names;
}

static void find_required(struct search *search, struct list in_partial)
{
    struct list not_exact = {0}, not_found = {0};
    /* Exact names first, so that no guess takes a file that is wanted under its own name. */
    FOR_EACH (char, name, search->wanted.names)
        if (!required_find_exactly(search, name))
            list_add(&not_exact, name);
    FOR_EACH (char, name, not_exact)
        if (!required_find_loosely(search, name))
            list_add(&not_found, name);
    FOR_EACH (char, name, search->wanted.names) {
        if (list_has(search->found.missing, name) || partial_take(search, in_partial, name) ||
            !list_has(not_found, name) || required_find_by_kind(search, name))
            continue;
        list_add(&search->found.missing, name);
        required_explain_absence(search, name);
    }
}

static void note_what_was_not_seen(struct search *search)
{
    bool lacks_work = false;
    FOR_EACH (char, name, search->found.missing)
        lacks_work |= !list_has(search->wanted.made, name);
    FOR_EACH (char, sentence, search->listing.unopened)
        if (lacks_work)
            search_note(search, NULL, format("%s.", sentence));
    FOR_EACH (char, sentence, search->listing.cut)
        search_note(search, NULL, sentence);
    if (search->listing.incomplete)
        search_note(search, NULL,
                    "The upload is too large or deep to look through to its end. If any of your "
                    "work is missing here, upload only the lab's files.");
}

struct unpacked unpack(const char *upload, struct wanted wanted)
{
    struct search search = {list_upload(upload, wanted), wanted};
    search.found.refusal = search.listing.refusal;
    search.found.arrived = shallowest_names(search.listing.files);
    spelling_adopt(search.listing.files, wanted.names, wanted.patterns);
    struct list in_partial = partial_set_apart(&search.listing);
    search.root = common_folder(search.listing.files);
    find_required(&search, in_partial);
    accepted_take(&search);
    note_what_was_not_seen(&search);
    listing_close(&search.listing);
    if (search.found.refusal)
        return (struct unpacked){.arrived = search.found.arrived, .refusal = search.found.refusal};
    return search.found;
}
