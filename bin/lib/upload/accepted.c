#include "upload/accepted.h"
#include "base/excerpt.h"
#include "base/path.h"
#include "upload/names.h"

#include <string.h>

enum { MOST_NAMED = 5 };

/* Where to look, in turn. A report may have been sent apart from the code, and a built file may
 * lie in an old submission. */
enum rank { BESIDE_THEIR_LIKE, BESIDE_A_SOURCE, AT_THE_TOP, BESIDE_A_BUILT_FILE, RANKS };

static void add_home(struct search *search, const char *place, const char *folder,
                     const char *witness)
{
    struct home *home = allocate(sizeof *home);
    *home = (struct home){place, folder, witness};
    list_add(&search->homes, home);
}

void accepted_learn(struct search *search, const char *name, const char *place)
{
    const char *top = name_prefix(format("%s%s", place, path_base(name)), name);
    add_home(search, top ? top : place, "", name);
    if (top)
        return;
    /* It has lost its folder, and so may the others have. */
    add_home(search, place, name_place(name), name);
    FOR_EACH (char, pattern, search->wishes.patterns)
        if (!strpbrk(name_place(pattern), "*?["))
            add_home(search, place, name_place(pattern), name);
}

static enum rank rank_of(const struct search *search, const struct home *home)
{
    if (!home->witness)
        return AT_THE_TOP;
    if (list_has(search->wishes.made, home->witness))
        return BESIDE_A_BUILT_FILE;
    return name_matches_any(home->witness, search->wishes.patterns) ? BESIDE_THEIR_LIKE
                                                                    : BESIDE_A_SOURCE;
}

static bool is_referred_to(const struct search *search, const char *name)
{
    const char *stem = substring(path_base(name), strcspn(path_base(name), "."));
    FOR_EACH (struct entry, entry, search->found.entries)
        if (strstr(entry->content.data, stem))
            return true;
    return false;
}

struct wish {
    const char *name;
    struct list files;
    bool moved;
};

static void add_candidate(struct list *wishes, jv *index, const struct arrival *file,
                          const char *name, const struct home *home)
{
    if (!json_has(*index, name)) {
        json_set(index, name, jv_number((double)wishes->count));
        struct wish *first = allocate(sizeof *first);
        *first = (struct wish){.name = name, .moved = *home->folder};
        list_add(wishes, first);
    }
    struct wish *wish = wishes->items[(size_t)jv_number_value(json_get(*index, name))];
    list_add(&wish->files, file);
}

static struct list candidates(const struct search *search, struct list homes, struct list patterns)
{
    struct list wishes = {0};
    jv index = jv_object();
    FOR_EACH (struct arrival, file, search->arrivals.files) {
        if (list_has(search->used, file->name))
            continue;
        FOR_EACH (struct home, home, homes) {
            if (!starts_with(file->name, home->place))
                continue;
            char *name = format("%s%s", home->folder, file->name + strlen(home->place));
            if (name_matches_any(name, patterns) && !list_has(search->found.missing, name) &&
                !list_has(search->wishes.names, name)) {
                add_candidate(&wishes, &index, file, name, home);
                break;
            }
        }
    }
    return wishes;
}

/* Returns the patterns that found nothing. What lies AFAR may be a scrap that breaks the build. */
static struct list take_from(struct search *search, struct list homes, struct list patterns,
                             bool afar)
{
    struct list wishes = candidates(search, homes, patterns), unmet = {0};
    FOR_EACH (struct wish, wish, wishes) {
        const struct arrival *file = NULL;
        if (afar && !is_referred_to(search, wish->name))
            continue;
        FOR_EACH (struct arrival, each, wish->files)
            if (same(each->name, format("%s%s", search->root, wish->name)))
                file = each;
        if (!file && !(file = search_choose(search, wish->files, wish->name)))
            continue;
        search_take(search, file, wish->name);
        if (wish->moved)
            search_note(
                search, wish->name,
                format("Used %s as %s.", excerpt_line(file->name), excerpt_line(wish->name)));
    }
    FOR_EACH (char, pattern, patterns) {
        bool met = false;
        struct list only = LIST(pattern);
        FOR_EACH (struct wish, wish, wishes)
            met = met || name_matches_any(wish->name, only);
        if (!met)
            list_add(&unmet, pattern);
    }
    return unmet;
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
        search_note(search, plain,
                    format("Used %s as %s.", excerpt_line(entry->name), excerpt_line(plain)));
        entry->name = plain;
    }
}

static bool is_accounted_for(const struct search *search, const struct arrival *file)
{
    FOR_EACH (struct entry, entry, search->found.entries)
        if (same(path_base(entry->name), path_base(file->name)))
            return true;
    FOR_EACH (char, name, search->found.missing)
        if (name_resembles(file->name, path_base(name)))
            return true;
    return file->opened || list_has(search->used, file->name);
}

static void report_left_out(struct search *search)
{
    int named = 0;
    FOR_EACH (struct arrival, file, search->arrivals.files) {
        FOR_EACH (char, pattern, search->wishes.patterns) {
            const char *name = format("%s%s", name_place(pattern), path_base(file->name));
            if (named == MOST_NAMED || !strchr(path_base(pattern), '.') ||
                !name_matches_any(name, LIST(pattern)) || is_accounted_for(search, file))
                continue;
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
    struct list unmet = search->wishes.patterns;
    size_t first = search->found.entries.count;
    bool any_source = false, afar = false;
    FOR_EACH (struct home, home, search->homes)
        any_source |= rank_of(search, home) != BESIDE_A_BUILT_FILE;
    add_home(search, search->root, "", NULL);
    for (enum rank rank = 0; unmet.count && rank < RANKS; rank++) {
        struct list homes = {0};
        if (rank == BESIDE_A_BUILT_FILE && (any_source || search->found.entries.count > first))
            break;
        FOR_EACH (struct home, home, search->homes)
            if (rank_of(search, home) == rank)
                list_add(&homes, home);
        unmet = take_from(search, homes, unmet, afar);
        afar |= any_source && homes.count;
    }
    unmark_accepted(search, first);
    report_left_out(search);
}
