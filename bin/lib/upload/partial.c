#include "upload/partial.h"
#include "upload/names.h"

static bool is_in_partial(const struct listing *listing, const char *name)
{
    struct list parts = list_split(name, "/");
    bool found = false;
    for (size_t i = 0; i + 1 < parts.count && !list_has(listing->student_folders, parts.items[i]);
         i++)
        found |= same(parts.items[i], "partial");
    list_free(&parts);
    return found;
}

struct list partial_set_apart(struct listing *listing)
{
    struct list apart = {0}, others = {0};
    FOR_EACH (struct upload_file, file, listing->files)
        list_add(is_in_partial(listing, file->name) ? &apart : &others, file);
    listing->files = others;
    return apart;
}

static bool is_template(const struct search *search, const char *name, struct text content)
{
    const struct wanted *wanted = &search->wanted;
    return wanted->is_template && wanted->is_template(wanted->lab, name, content);
}

static const char *name_in_lab(const struct upload_file *file, const char *place)
{
    return starts_with(file->name, place) ? file->name + strlen(place) : "";
}

/* The partial/ that holds NAME, with a final slash; NULL if there is none or more than one. */
static const char *place_of(struct list files, const char *name)
{
    const char *place = NULL, *sought = format("partial/%s", name);
    FOR_EACH (struct upload_file, file, files) {
        const char *above = name_prefix(file->name, sought);
        above = above ? above : name_folder_prefix(file->name, sought, false);
        if (above && place && !same(above, place))
            return NULL;
        place = above ? above : place;
    }
    return place ? format("%spartial/", place) : NULL;
}

static bool holds_work(struct search *search, struct list files, const char *place,
                       const char *name)
{
    bool begun = false;
    FOR_EACH (struct upload_file, file, files) {
        struct text content;
        if (begun || !path_within(name_in_lab(file, place), name) ||
            !search_peek(search, file, &content))
            continue;
        begun = !is_template(search, name_in_lab(file, place), content);
        text_free(&content);
    }
    return begun;
}

static bool is_begun(const struct search *search, const char *name)
{
    FOR_EACH (struct entry, entry, search->found.entries)
        if (path_within(entry->name, name) && !is_template(search, entry->name, entry->content))
            return true;
    return false;
}

/* What the work needs may have been written beside it. */
static void take_accepted(struct search *search, struct list files, const char *place)
{
    FOR_EACH (struct upload_file, file, files) {
        const char *name = name_in_lab(file, place);
        if (*name && !path_within_any(name, search->wanted.names) &&
            name_matches_any(name, search->wanted.patterns) && search_take(search, file, name))
            search_note_rename(search, file->name, name);
    }
}

bool partial_take(struct search *search, struct list files, const char *name)
{
    const char *place = list_has(search->wanted.made, name) ? NULL : place_of(files, name);
    if (!place || is_begun(search, name) || !holds_work(search, files, place, name))
        return false;
    search_put_back(search, name);
    FOR_EACH (struct upload_file, file, files)
        if (path_within(name_in_lab(file, place), name))
            search_take(search, file, name_in_lab(file, place));
    search_note(search, name,
                format("Used %s%s as %s, since the work is only there. partial/ is for templates.",
                       excerpt_line(place), name, name));
    take_accepted(search, files, place);
    return true;
}
