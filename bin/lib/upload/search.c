#include "upload/search.h"
#include "upload/names.h"

enum { MOST_LEFT_OUT = 20, MOST_NAMED = 20, COMPARED_MIB = 1024 };

void search_note(struct search *search, const char *name, const char *text)
{
    list_add(&search->found.notes, NEW(struct note, name, text));
}

void search_note_rename(struct search *search, const char *given, const char *name)
{
    search_note(search, name, format("Used %s as %s.", excerpt_line(given), excerpt_line(name)));
}

void search_note_left_out(struct search *search, const struct upload_file *file, const char *name,
                          const char *problem)
{
    if (++search->left_out <= MOST_LEFT_OUT)
        search_note(search, name, format("Left out: %s.", upload_file_fault(file, problem)));
    else if (search->left_out == MOST_LEFT_OUT + 1)
        search_note(search, name, "More files were left out.");
}

static bool is_within_limits(struct search *search, const struct upload_file *file)
{
    if (file->size > UPLOAD_MIB * MIB - search->bytes_taken)
        search->found.refusal = format("The lab's files in it, with %s, come to more than %d MiB",
                                       excerpt_line(file->name), UPLOAD_MIB);
    else if (search->found.entries.count == UPLOAD_FILES)
        search->found.refusal = format("The lab would take more than %d files from it, such as %s",
                                       UPLOAD_FILES, excerpt_line(file->name));
    return !search->found.refusal;
}

/* A record must be able to store the name unchanged. */
static const char *problem_as(const struct upload_file *file, const char *name)
{
    if (file->problem)
        return file->problem;
    char *shown = excerpt_line(name);
    bool usable = name_is_storable(name) && same(name, shown);
    free(shown);
    return usable ? NULL : "is nested too deep or oddly named; give it a short, plain name";
}

static bool is_taken(const struct search *search, const char *name)
{
    FOR_EACH (struct entry, entry, search->found.entries)
        if (path_within(entry->name, name) || path_within(name, entry->name))
            return true;
    return false;
}

bool search_take(struct search *search, struct upload_file *file, const char *name)
{
    struct upload_stream stream = {file};
    if (search->found.refusal || is_taken(search, name))
        return false;
    file->used = true;
    if (problem_as(file, name)) {
        search_note_left_out(search, file, name, problem_as(file, name));
        return false;
    }
    if (!is_within_limits(search, file))
        return false;
    struct text content = upload_stream_whole(&stream);
    if (stream.problem)
        search->found.refusal =
            format("%s; make the zip again", upload_file_fault(file, stream.problem));
    search->bytes_taken += file->size;
    /* Gradescope drops execute bits, and a script is no use without one. */
    bool executable = file->mode & S_IXUSR || starts_as_script(content.data);
    list_add(&search->found.entries, entry_new(name, content, executable));
    return true;
}

void search_put_back(struct search *search, const char *name)
{
    struct list entries = {0}, notes = {0};
    FOR_EACH (struct entry, entry, search->found.entries)
        if (!path_within(entry->name, name))
            list_add(&entries, entry);
    FOR_EACH (struct note, note, search->found.notes)
        if (!note->subject || !path_within(note->subject, name))
            list_add(&notes, note);
    search->found.entries = entries;
    search->found.notes = notes;
}

bool search_peek(struct search *search, const struct upload_file *file, struct text *content)
{
    struct upload_stream stream = {file};
    if (file->size > UPLOAD_MIB * MIB || search->bytes_compared > COMPARED_MIB * MIB)
        return false;
    search->bytes_compared += file->size;
    *content = upload_stream_whole(&stream);
    if (stream.problem)
        text_free(content);
    return !stream.problem;
}

static char *names_of(struct list files)
{
    struct list names = {0};
    FOR_EACH (struct upload_file, file, files)
        if (names.count < MOST_NAMED)
            list_add(&names, file->name);
    return excerpt_line(list_join(names, ", "));
}

static bool all_alike(struct search *search, struct list files)
{
    struct text first, other;
    if (files.count == 1)
        return true;
    if (!search_peek(search, files.items[0], &first))
        return false;
    bool alike = true;
    for (size_t i = 1; i < files.count && alike; i++) {
        if (!(alike = search_peek(search, files.items[i], &other)))
            break;
        alike = text_equal(first, other);
        text_free(&other);
    }
    text_free(&first);
    return alike;
}

struct upload_file *search_choose(struct search *search, struct list files, const char *name)
{
    if (all_alike(search, files)) {
        FOR_EACH (struct upload_file, file, files)
            file->used = true;
        return files.items[0];
    }
    search_note(search, name,
                format("More than one file could be %s: %s. Upload only one, named %s.",
                       excerpt_line(name), names_of(files), excerpt_line(name)));
    list_add(&search->found.missing, name);
    return NULL;
}
