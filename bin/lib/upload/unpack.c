#include "upload/unpack.h"
#include "base/file.h"
#include "base/path.h"
#include "digest.h"
#include "excerpt.h"
#include "upload/arrivals.h"
#include "upload/names.h"

#include <limits.h>
#include <string.h>

struct search {
    struct arrivals arrivals;
    struct wishes wishes;
    struct unpacked found;
    const char *root; /* the folders that wrap the whole upload, with a final slash; or "" */
    const char *home; /* the same for the first source found: where accepted files are looked for */
    const char *bundle; /* the same for the first built file, which may be in an old submission */
    struct list used;
    bool marked; /* a wanted file came with the mark of a copy, so others may have too */
};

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

static void note(struct search *search, const char *name, const char *text)
{
    list_add(&search->found.subjects, name);
    list_add(&search->found.notes, text);
}

/* A name must fit on disk, and come back unchanged from a record. */
static bool is_usable(const char *name)
{
    struct list parts = list_split(name, "/");
    FOR_EACH (char, part, parts)
        if (strlen(part) > NAME_MAX)
            return false;
    return same(name, excerpt_line(name));
}

static void settle_home(struct search *search, const char *name, const char *place)
{
    const char **home = list_has(search->wishes.made, name) ? &search->bundle : &search->home;
    if (!*home)
        *home = place;
}

static void take(struct search *search, const struct arrival *file, const char *name)
{
    FOR_EACH (struct entry, entry, search->found.entries)
        if (path_within(entry->name, name) || path_within(name, entry->name))
            return;
    if (!is_usable(name)) {
        note(search, name,
             format("Left out %s: give it a short, plain name.", excerpt_line(file->name)));
        return;
    }
    struct text content = arrival_read(&search->arrivals, file);
    /* Gradescope drops execute bits, and a script is no use without one. */
    bool executable = file->executable || starts_with(content.data, "#!");
    list_add(&search->found.entries, entry_new(name, content, executable));
    list_add(&search->used, file->name);
    if (file->path)
        json_set_text(&search->found.sources, file->path, digest_of(content));
}

static char *names_of(struct list files)
{
    struct list names = {0};
    FOR_EACH (struct arrival, file, files)
        list_add(&names, file->name);
    return excerpt_line(list_join(names, ", "));
}

static bool all_alike(struct search *search, struct list files)
{
    if (files.count == 1)
        return true;
    struct text first = arrival_read(&search->arrivals, files.items[0]);
    bool alike = true;
    for (size_t i = 1; i < files.count && alike; i++) {
        struct text other = arrival_read(&search->arrivals, files.items[i]);
        alike = text_equal(first, other);
        text_free(&other);
    }
    text_free(&first);
    return alike;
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
    if (!all_alike(search, files)) {
        note(search, name,
             format("More than one file could be %s: %s. Upload only one, named %s.", name,
                    names_of(files), name));
        list_add(&search->found.missing, name);
        return true;
    }
    const struct arrival *file = files.items[0];
    take(search, file, name);
    search->marked |= name_unmarked(file->name) && !name_prefix(file->name, name);
    settle_home(search, name, name_prefix(file->name, name));
    if (!same(file->name, name))
        note(search, name, format("Used %s as %s.", excerpt_line(file->name), name));
    return true;
}

static bool find_folder(struct search *search, const char *name)
{
    struct list places = {0};
    FOR_EACH (struct arrival, file, search->arrivals.files)
        if (name_folder_prefix(file->name, name))
            list_add_new(&places, name_folder_prefix(file->name, name));
    if (list_has(places, search->root))
        places = LIST(search->root);
    if (places.count > 1)
        note(search, name, format("More than one folder could be %s. Upload only one.", name));
    if (places.count != 1)
        return false;
    const char *place = places.items[0];
    FOR_EACH (struct arrival, file, search->arrivals.files)
        if (starts_with(file->name, place) && path_within(file->name + strlen(place), name))
            take(search, file, file->name + strlen(place));
    settle_home(search, name, place);
    return true;
}

static bool is_referred_to(const struct search *search, const char *name)
{
    const char *stem = substring(path_base(name), strcspn(path_base(name), "."));
    FOR_EACH (struct entry, entry, search->found.entries)
        if (strstr(entry->content.data, stem))
            return true;
    return false;
}

/* No list says what an accepted file was called before Canvas renamed it, but the code does. */
static void unmark_accepted(struct search *search, size_t first)
{
    for (size_t i = first; search->marked && i < search->found.entries.count; i++) {
        struct entry *entry = search->found.entries.items[i];
        const char *plain = name_unmarked(entry->name);
        if (!plain || entry_find(search->found.entries, plain) ||
            list_has(search->found.missing, plain) ||
            !name_matches_any(plain, search->wishes.patterns) ||
            is_referred_to(search, entry->name) || !is_referred_to(search, plain))
            continue;
        note(search, plain,
             format("Used %s as %s.", excerpt_line(entry->name), excerpt_line(plain)));
        entry->name = plain;
    }
}

static bool accept_others(struct search *search, const char *home)
{
    size_t before = search->found.entries.count;
    FOR_EACH (struct arrival, file, search->arrivals.files) {
        if (list_has(search->used, file->name) || !starts_with(file->name, home))
            continue;
        const char *name = file->name + strlen(home);
        if (name_matches_any(name, search->wishes.patterns) &&
            !list_has(search->found.missing, name))
            take(search, file, name);
    }
    unmark_accepted(search, before);
    return search->found.entries.count > before;
}

static struct arrivals arrivals_for(const char *upload, struct wishes wishes)
{
    struct arrivals arrivals = {.bounds = {UPLOAD_MIB, UPLOAD_FILES},
                                .skipped = LIST("venv", ".venv", "node_modules"),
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
        if (!find_folder(&search, name) && !find_file(&search, name, false))
            list_add(&search.found.missing, name);
    if (search.home)
        accept_others(&search, search.home);
    else if (!accept_others(&search, search.root) && search.bundle)
        accept_others(&search, search.bundle);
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
