#include "upload/required.h"
#include "upload/accepted.h"
#include "upload/names.h"

/* Does the name of FILE fit another wanted name better than it fits NAME? */
static bool fits_another_name(const struct search *search, const struct upload_file *file,
                              const char *name)
{
    FOR_EACH (char, other, search->wanted.names)
        if (!same(other, name) && name_prefix(file->name, other) &&
            !(name_prefix(file->name, name) && strlen(name) > strlen(other)))
            return true;
    return file->used;
}

/* An upload made by dragging files in has lost their folders. */
static const char *name_to_seek(const struct search *search, const char *name)
{
    FOR_EACH (char, other, search->wanted.names)
        if (!same(other, name) && same(path_base(other), path_base(name)))
            return name;
    return path_base(name);
}

static bool take_one_of(struct search *search, struct list files, const char *name)
{
    if (!files.count)
        return false;
    struct upload_file *file = search_choose(search, files, name);
    if (!file || !search_take(search, file, name))
        return !file || entries_reach(search->found.entries, name);
    search->has_copy_suffix |=
        name_without_copy_suffix(file->name) && !name_prefix(file->name, name);
    accepted_learn(search, name, name_place(file->name));
    if (!same(file->name, name))
        search_note_rename(search, file->name, name);
    return true;
}

bool required_find_exactly(struct search *search, const char *name)
{
    struct list files = {0};
    const char *path = format("%s%s", search->root, name);
    FOR_EACH (struct upload_file, file, search->listing.files)
        if (!file->problem && (same(file->name, path) || same(file->name, name)))
            list_add(&files, file);
    return take_one_of(search, files, name);
}

/* A project's own main.py lies above those of the packages that were installed in it. */
static struct list without_those_beneath(struct list files, const char *name)
{
    const char *top = NULL;
    struct list kept = {0};
    FOR_EACH (struct upload_file, file, files) {
        const char *place = name_prefix(file->name, name);
        top = place && (!top || name_depth(place) < name_depth(top)) ? place : top;
    }
    FOR_EACH (struct upload_file, file, files)
        if (!top || !starts_with(file->name, top) ||
            name_depth(file->name + strlen(top)) <= name_depth(name))
            list_add(&kept, file);
    return kept;
}

static bool find_file(struct search *search, const char *name)
{
    struct list files = {0};
    const char *sought = name_to_seek(search, name);
    FOR_EACH (struct upload_file, file, search->listing.files)
        if (!file->problem && name_resembles(file->name, sought) &&
            !fits_another_name(search, file, name))
            list_add(&files, file);
    return take_one_of(search, without_those_beneath(files, name), name);
}

/* Where the folder NAME lies. Of several places, it must be one that holds all the others. */
static const char *place_of_folder(struct search *search, const char *name, bool any_case)
{
    struct list places = {0};
    const char *top = NULL;
    FOR_EACH (struct upload_file, file, search->listing.files) {
        const char *place = file->problem ? NULL : name_folder_prefix(file->name, name, any_case);
        if (!place)
            continue;
        list_add(&places, place);
        top = !top || name_depth(place) < name_depth(top) ? place : top;
    }
    FOR_EACH (char, place, places) {
        if (starts_with(place, top))
            continue;
        if (!any_case)
            search_note(search, name,
                        format("More than one folder could be %s. Upload only one.", name));
        return NULL;
    }
    return top;
}

static bool find_folder(struct search *search, const char *name, bool any_case)
{
    const char *place = place_of_folder(search, name, any_case);
    if (!place)
        return false;
    FOR_EACH (struct upload_file, file, search->listing.files) {
        const char *own = name_folder_prefix(file->name, name, any_case);
        if (own && same(own, place))
            search_take(search, file,
                        format("%s%s", name, file->name + strlen(place) + strlen(name)));
    }
    if (any_case)
        search_note(search, name,
                    format("Used the folder %s, though its letter case differs.", name));
    else if (!same(place, search->root) && *place)
        search_note_rename(search, format("%s%s", place, name), name);
    accepted_learn(search, name, format("%s%s", place, name_place(name)));
    return true;
}

bool required_find_loosely(struct search *search, const char *name)
{
    return find_folder(search, name, false) || find_file(search, name) ||
           find_folder(search, name, true);
}

static bool is_given(const struct search *search, const struct upload_file *file)
{
    const struct wanted *wanted = &search->wanted;
    return wanted->is_given && starts_with(file->name, search->root) &&
           wanted->is_given(wanted->lab, file->name + strlen(search->root));
}

bool required_find_by_kind(struct search *search, const char *name)
{
    const struct wanted *wanted = &search->wanted;
    const char *kind = strrchr(path_base(name), '.');
    struct list files = {0};
    /* With anything that a build makes, the upload is some lab's zip, whose names are right. */
    if (!kind || list_has(wanted->made, name) || wanted->names.count - wanted->made.count != 1 ||
        search->found.entries.count || search->listing.incomplete)
        return false;
    FOR_EACH (struct upload_file, file, search->listing.files) {
        const char *ending = strrchr(path_base(file->name), '.');
        if (files.count < 2 && !file->problem && ending && strcasecmp(ending, kind) == 0 &&
            !is_given(search, file))
            list_add(&files, file);
    }
    return files.count == 1 && take_one_of(search, files, name);
}

void required_explain_absence(struct search *search, const char *name)
{
    const char *sought = name_to_seek(search, name);
    FOR_EACH (struct upload_file, file, search->listing.files)
        if (file->problem && !file->used &&
            (name_resembles(file->name, sought) || name_folder_prefix(file->name, name, true)))
            search_note_left_out(search, file, name, file->problem);
}
