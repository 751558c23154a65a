#include "checkers/cases/listing.h"
#include "run/exposure.h"
#include "run/step.h"

/* What a program is given or must do, and what only describes a case. */
#define CONTENT_ENDINGS ".out .in .ans .err .args .status .files .writes .talk"
#define ENDINGS CONTENT_ENDINGS " .weight .hint"

/* Notes, pictures, generators, and the rest of what a Kattis problem keeps among its cases. */
#define INNOCENT_ENDINGS                                                                           \
    ".desc .md .rst .tex .html .pdf .png .jpg .jpeg .gif .svg .yaml .yml .interaction .statement " \
    ".download .py .sh .bash .awk .pl .rb .js .r .c .cc .cpp .java .go .rs .hs .mk .gen"

/* What other tools, and people, call the same things. */
static const struct {
    const char *ending, *others;
} synonyms[] = {
    {".in", ".input .stdin .inp"},
    {".out", ".output .stdout .expected .expect .exp"},
    {".ans", ".answer"},
    {".err", ".stderr .error .errors"},
    {".args", ".argv .arguments .run .cmd"},
    {".status", ".rc .exit .exitcode .ret .retcode .returncode"},
    {".weight", ".points"},
};

/* The fewest insertions, deletions and changes of a letter that turn A into B. */
static size_t edits_between(const char *a, const char *b)
{
    size_t size = strlen(b), *row = allocate((size + 1) * sizeof *row);
    for (size_t j = 0; j <= size; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= size; j++) {
            size_t changed = diagonal + (*a != b[j - 1]);
            size_t moved = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = changed < moved ? changed : moved;
        }
    }
    size_t edits = row[size];
    free(row);
    return edits;
}

/* One letter missing, doubled, or swapped with the next. Other slips give real endings: .odt. */
static bool is_slip_for(const char *typed, const char *ending)
{
    size_t at = 0;
    while (typed[at] && typed[at] == ending[at])
        at++;
    const char *rest = typed + at, *wanted = ending + at;
    return (*wanted && same(rest, wanted + 1)) ||
           (at && *rest == rest[-1] && same(rest + 1, wanted)) ||
           (*rest && *wanted && rest[0] == wanted[1] && rest[1] == wanted[0] &&
            same(rest + 2, wanted + 2));
}

/* The ending that TYPED surely stands for, or NULL. */
static const char *ending_meant(const char *typed)
{
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        if (list_has(list_words(synonyms[i].others), typed))
            return synonyms[i].ending;
    FOR_EACH (char, ending, list_words(ENDINGS))
        if (same(typed, ending) || (strlen(typed) > 2 && is_slip_for(typed, ending)))
            return ending;
    return NULL;
}

static const char *ending_nearest(const char *typed)
{
    const char *nearest = ".out";
    FOR_EACH (char, ending, list_words(ENDINGS))
        if (edits_between(typed, ending) < edits_between(typed, nearest))
            nearest = ending;
    return nearest;
}

static bool is_named_in_arguments(const struct listing *listing, const char *name)
{
    const char *path = listing_part(listing, substring(name, strcspn(name, ".")), ".args");
    return path && strstr(file_read(path).data, name);
}

/* NAME has none of our endings. It belongs to a case if it has the name of one, or an ending that
 * was meant to be ours, as in 1.input and 1.in.txt. */
static void refuse_if_stray(const struct listing *listing, const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!dot || list_has(list_words(INNOCENT_ENDINGS), folded(dot)) ||
        starts_with(folded(name), "readme."))
        return;
    const char *stem = substring(name, (size_t)(dot - name)), *inner = strrchr(stem, '.');
    const char *meant = ending_meant(folded(dot));
    if (!meant && inner && list_has(list_words(ENDINGS), inner))
        meant = inner;
    bool is_beside_case = !listing_part(listing, stem, "") && list_has(listing->stems, stem);
    if ((!meant && !is_beside_case) || is_named_in_arguments(listing, name))
        return;
    die("%s/%s looks like part of a case, but its ending means nothing; the nearest that does is "
        "%s. Rename it, or move it out of the folder",
        listing->folder, name, meant ? meant : ending_nearest(folded(dot)));
}

struct listing listing_read(const char *folder)
{
    struct list endings = list_words(ENDINGS), others = {0};
    /* The absolute path counts too, since the checker may have changed into hidden/. */
    const char *paths = format("/%s/ %s/", folder, path_absolute(folder));
    struct listing listing = {folder, strstr(paths, "/hidden/") || strstr(paths, "/data/secret/"),
                              jv_object()};
    FOR_EACH (char, name, folder_names(folder)) {
        const char *ending = strrchr(name, '.');
        if (is_litter(name) || name[0] == '.')
            continue;
        if (ending && list_has(endings, ending)) {
            list_add(&listing.stems, substring(name, (size_t)(ending - name)));
        } else if (is_folder(path_join(folder, name))) {
            list_add(&listing.stems, name);
        } else {
            list_add(&others, name);
            continue;
        }
        json_set(&listing.present, name, jv_true());
    }
    list_sort_unique(&listing.stems);
    list_sort_naturally(&listing.stems);
    FOR_EACH (char, name, others)
        refuse_if_stray(&listing, name);
    return listing;
}

const char *listing_part(const struct listing *listing, const char *stem, const char *ending)
{
    char *name = format("%s%s", stem, ending);
    const char *path = json_has(listing->present, name) ? path_join(listing->folder, name) : NULL;
    free(name);
    return path;
}

/* A secret step's checker may have made or changed a case, wherever it lies. */
bool listing_hides(const struct listing *listing, const char *stem)
{
    if (listing->hidden || !step_facts()->secret)
        return listing->hidden;
    FOR_EACH (char, ending, list_words(CONTENT_ENDINGS)) {
        const char *path = listing_part(listing, stem, ending);
        if (path && !is_folder(path) && !file_is_open(path))
            return true;
        FOR_EACH (char, name, path ? folder_files(path) : (struct list){0})
            if (!file_is_open(path_join(path, name)))
                return true;
    }
    return false;
}
