#include "upload/search.h"

void search_note(struct search *search, const char *name, const char *text)
{
    list_add(&search->found.subjects, name);
    list_add(&search->found.notes, text);
}

void search_note_rename(struct search *search, const char *given, const char *name)
{
    search_note(search, name, format("Used %s as %s.", excerpt_line(given), excerpt_line(name)));
}

/* A name must fit the file system, and be text that a record can store unchanged. */
static bool is_usable(const char *name)
{
    FOR_EACH (char, part, list_split(name, "/"))
        if (strlen(part) > NAME_MAX)
            return false;
    return same(name, excerpt_line(name));
}

void search_take(struct search *search, const struct upload_file *file, const char *name)
{
    FOR_EACH (struct entry, entry, search->found.entries)
        if (path_within(entry->name, name) || path_within(name, entry->name))
            return;
    if (!is_usable(name)) {
        search_note(search, name,
                    format("Left out %s: give it a short, plain name.", excerpt_line(file->name)));
        return;
    }
    struct text content = listing_read(&search->listing, file);
    /* Gradescope drops execute bits, and a script is no use without one. */
    bool executable = file->executable || starts_with(content.data, "#!");
    list_add(&search->found.entries, entry_new(name, content, executable));
    list_add(&search->used, file->name);
}

static char *names_of(struct list files)
{
    struct list names = {0};
    FOR_EACH (struct upload_file, file, files)
        list_add(&names, file->name);
    return excerpt_line(list_join(names, ", "));
}

static bool all_alike(struct search *search, struct list files)
{
    if (files.count == 1)
        return true;
    struct text first = listing_read(&search->listing, files.items[0]);
    bool alike = true;
    for (size_t i = 1; i < files.count && alike; i++) {
        struct text other = listing_read(&search->listing, files.items[i]);
        alike = text_equal(first, other);
        text_free(&other);
    }
    text_free(&first);
    return alike;
}

const struct upload_file *search_choose(struct search *search, struct list files, const char *name)
{
    if (all_alike(search, files)) {
        for (size_t i = 1; i < files.count; i++)
            list_add(&search->used, ((struct upload_file *)files.items[i])->name);
        return files.items[0];
    }
    search_note(search, name,
                format("More than one file could be %s: %s. Upload only one, named %s.",
                       excerpt_line(name), names_of(files), excerpt_line(name)));
    list_add(&search->found.missing, name);
    return NULL;
}
