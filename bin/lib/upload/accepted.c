#include "upload/accepted.h"
#include "upload/names.h"

enum { MOST_NAMED = 5 };

/* The order in which folders are searched. Those with a file of the same pattern come first, since
 * a report may be apart from the code. A built file comes last: it may be in an old submission. */
enum rank { BESIDE_A_MATCH, BESIDE_A_SOURCE, AT_THE_TOP, BESIDE_A_BUILT_FILE, RANKS };

static void add_mapping(struct search *search, const char *place, const char *folder,
                        const char *found_name)
{
    struct mapping *mapping = NEW(struct mapping, place, folder, found_name);
    list_add(&search->mappings, mapping);
}

void accepted_learn(struct search *search, const char *name, const char *place)
{
    const char *top = name_prefix(format("%s%s", place, path_base(name)), name);
    add_mapping(search, top ? top : place, "", name);
    if (top)
        return;
    /* The file was uploaded without its folder, so the accepted files may have been too. */
    add_mapping(search, place, name_place(name), name);
    FOR_EACH (char, pattern, search->wanted.patterns)
        if (!strpbrk(name_place(pattern), "*?["))
            add_mapping(search, place, name_place(pattern), name);
}

static enum rank rank_of(const struct search *search, const struct mapping *mapping)
{
    if (!mapping->found_name)
        return AT_THE_TOP;
    if (list_has(search->wanted.made, mapping->found_name))
        return BESIDE_A_BUILT_FILE;
    return name_matches_any(mapping->found_name, search->wanted.patterns) ? BESIDE_A_MATCH
                                                                          : BESIDE_A_SOURCE;
}

static bool is_mentioned(const struct search *search, const char *words)
{
    FOR_EACH (struct entry, entry, search->found.entries)
        if (strstr(entry->content.data, words))
            return true;
    return false;
}

static bool is_referred_to(const struct search *search, const char *name)
{
    return is_mentioned(search, substring(path_base(name), strcspn(path_base(name), ".")));
}

struct candidate {
    const char *name;
    struct list files;
    bool moved;
};

static void add_candidate(struct list *candidates, jv *index, const struct upload_file *file,
                          struct candidate as)
{
    if (!json_has(*index, as.name)) {
        json_set(index, as.name, jv_number((double)candidates->count));
        list_add(candidates, NEW(struct candidate, as.name, .moved = as.moved));
    }
    struct candidate *candidate =
        candidates->items[(size_t)jv_number_value(json_get(*index, as.name))];
    list_add(&candidate->files, file);
}

/* What FILE would be in the lab; its name is NULL if nothing. A file that lost its folder may fit
 * several, and then goes to the one that the student's files name. */
static struct candidate candidate_for(const struct search *search, const struct upload_file *file,
                                      struct list mappings, struct list patterns)
{
    struct candidate first = {0};
    FOR_EACH (struct mapping, mapping, mappings) {
        if (!starts_with(file->name, mapping->place) || (first.name && !first.moved))
            continue;
        char *name = format("%s%s", mapping->folder, file->name + strlen(mapping->place));
        bool fits = name_matches_any(name, patterns) && !list_has(search->found.missing, name) &&
                    !list_has(search->wanted.names, name);
        if (fits &&
            (!first.name || (*mapping->folder && !same(name, first.name) &&
                             is_mentioned(search, name) && !is_mentioned(search, first.name))))
            first = (struct candidate){name, .moved = *mapping->folder};
        else
            free(name);
    }
    return first;
}

static struct list find_candidates(const struct search *search, struct list mappings,
                                   struct list patterns)
{
    struct list candidates = {0};
    jv index = jv_object();
    FOR_EACH (struct upload_file, file, search->listing.files) {
        struct candidate as =
            file->used ? (struct candidate){0} : candidate_for(search, file, mappings, patterns);
        if (as.name)
            add_candidate(&candidates, &index, file, as);
    }
    return candidates;
}

/* Returns the patterns that found nothing. A file that is not beside the sources may be a leftover
 * that breaks the build, so with ONLY_MENTIONED it is taken only if a found file refers to it. */
static struct list take_from(struct search *search, struct list mappings, struct list patterns,
                             bool only_mentioned)
{
    struct list candidates = find_candidates(search, mappings, patterns), unmet = {0};
    FOR_EACH (struct candidate, candidate, candidates) {
        struct upload_file *file = NULL;
        if (only_mentioned && !is_referred_to(search, candidate->name))
            continue;
        FOR_EACH (struct upload_file, each, candidate->files)
            if (same(each->name, format("%s%s", search->root, candidate->name)))
                file = each;
        if (!file && !(file = search_choose(search, candidate->files, candidate->name)))
            continue;
        if (search_take(search, file, candidate->name) && candidate->moved)
            search_note_rename(search, file->name, candidate->name);
    }
    FOR_EACH (char, pattern, patterns) {
        bool met = false;
        struct list only = LIST(pattern);
        FOR_EACH (struct candidate, candidate, candidates)
            met = met || name_matches_any(candidate->name, only);
        if (!met)
            list_add(&unmet, pattern);
    }
    return unmet;
}

/* Code may leave out a name's ending, so both are sought without what follows the copy's suffix. */
static bool refers_only_to(const struct search *search, const char *plain, const char *copy)
{
    size_t stem = 0;
    while (plain[stem] == copy[stem])
        stem++;
    return is_mentioned(search, substring(plain, stem)) &&
           !is_mentioned(search, substring(copy, stem + strcspn(copy + stem, ".")));
}

/* Canvas renames util.h to util-1.h. The rename is undone if the code refers only to util.h. */
static void undo_renames(struct search *search, size_t first)
{
    for (size_t i = first; search->has_copy_suffix && i < search->found.entries.count; i++) {
        struct entry *entry = search->found.entries.items[i];
        const char *plain = name_without_copy_suffix(entry->name);
        if (!plain || entry_find(search->found.entries, plain) ||
            list_has(search->found.missing, plain) ||
            !name_matches_any(plain, search->wanted.patterns) ||
            !refers_only_to(search, path_base(plain), path_base(entry->name)))
            continue;
        search_note_rename(search, entry->name, plain);
        entry->name = plain;
    }
}

static bool is_accounted_for(const struct search *search, const struct upload_file *file)
{
    if (file->opened || file->used || file->problem)
        return true;
    FOR_EACH (struct entry, entry, search->found.entries)
        if (same(path_base(entry->name), path_base(file->name)))
            return true;
    FOR_EACH (char, name, search->found.missing)
        if (name_resembles(file->name, path_base(name)))
            return true;
    return false;
}

static void report_left_out(struct search *search)
{
    int named = 0;
    FOR_EACH (struct upload_file, file, search->listing.files) {
        FOR_EACH (char, pattern, search->wanted.patterns) {
            const char *kind = path_base(pattern), *base = path_base(file->name);
            if (named == MOST_NAMED || !strchr(kind, '.') || fnmatch(kind, base, FNM_PERIOD) != 0 ||
                is_accounted_for(search, file))
                continue;
            const char *name = format("%s%s", name_place(pattern), base);
            search_note(search, name,
                        format("Left out %s. If it is part of your answer, upload it as %s.",
                               excerpt_line(file->name), excerpt_line(name)));
            named++;
            break;
        }
    }
}

void accepted_take(struct search *search)
{
    struct list unmet = search->wanted.patterns;
    size_t first = search->found.entries.count;
    bool any_source = false, only_mentioned = false;
    FOR_EACH (struct mapping, mapping, search->mappings)
        any_source |= rank_of(search, mapping) != BESIDE_A_BUILT_FILE;
    add_mapping(search, search->root, "", NULL);
    for (enum rank rank = 0; unmet.count && rank < RANKS; rank++) {
        struct list mappings = {0};
        if (rank == BESIDE_A_BUILT_FILE && (any_source || search->found.entries.count > first))
            break;
        FOR_EACH (struct mapping, mapping, search->mappings)
            if (rank_of(search, mapping) == rank)
                list_add(&mappings, mapping);
        unmet = take_from(search, mappings, unmet, only_mentioned);
        only_mentioned |= any_source && mappings.count;
    }
    undo_renames(search, first);
    report_left_out(search);
}
