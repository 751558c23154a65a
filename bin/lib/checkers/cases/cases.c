#include "checkers/cases/cases.h"
#include "base/sheet.h"
#include "checkers/cases/transcript.h"
#include "run/exposure.h"
#include "run/step.h"
#include "score/points.h"

static const char *text_in(const char *path, const char *otherwise)
{
    if (!path)
        return otherwise;
    struct text text = file_read_typed(path);
    sheet_refuse_utf16(text.data, text.size, path);
    return trimmed(text.data);
}

/* Words as a shell would split them, with quotes and backslashes, but with nothing expanded. */
static struct list split_arguments(const char *path)
{
    struct list words = {0};
    struct text word = {0};
    char quote = 0;
    for (const char *at = text_in(path, "");; at++) {
        if (!*at && quote)
            die("%s: a %c is never closed", path, quote);
        if (!*at || (!quote && isspace((unsigned char)*at))) {
            if (word.data)
                list_add(&words, word.data);
            word = (struct text){0};
            if (!*at)
                return words;
        } else if (quote ? *at == quote : *at == '\'' || *at == '"') {
            quote = (char)(quote ? 0 : *at);
            text_put(&word, "");
        } else {
            at += *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1])));
            text_add(&word, at, 1);
        }
    }
}

/* One folder's entries, by the name before the extension. */
struct listing {
    const char *folder;
    bool hidden;
    jv present;
    struct list stems;
};

static struct listing list_folder(const char *folder)
{
    struct list parts = list_words(".in .out .ans .talk .args .status .weight .hint .files");
    /* The absolute path counts too, since the checker may have changed into hidden/. */
    bool hidden = strstr(format("/%s/ %s/", folder, path_absolute(folder)), "/hidden/");
    struct listing listing = {folder, hidden, jv_object()};
    FOR_EACH (char, name, folder_names(folder)) {
        const char *extension = strrchr(name, '.');
        if (is_litter(name) || name[0] == '.')
            continue;
        if (extension && list_has(parts, extension))
            list_add(&listing.stems, substring(name, (size_t)(extension - name)));
        else if (is_folder(path_join(folder, name)))
            list_add(&listing.stems, name);
        else if (ends_with(name, ".in.txt") || ends_with(name, ".out.txt") ||
                 ends_with(name, ".IN"))
            die("%s/%s is not a case's name, which ends in .in or .out. Rename it", folder, name);
        else
            continue;
        json_set(&listing.present, name, jv_true());
    }
    list_sort_unique(&listing.stems);
    list_sort_naturally(&listing.stems);
    return listing;
}

static const char *part(const struct listing *listing, const char *stem, const char *extension)
{
    char *name = format("%s%s", stem, extension);
    const char *path = json_has(listing->present, name) ? path_join(listing->folder, name) : NULL;
    free(name);
    return path;
}

/* A secret step's checker may have made or changed a case, wherever it lies. */
static bool is_open(const struct listing *listing, const char *stem)
{
    if (!step_facts()->secret)
        return true;
    FOR_EACH (char, ending, LIST(".in", ".out", ".ans", ".talk", ".args", ".status", ".files")) {
        const char *path = part(listing, stem, ending);
        if (path && !is_folder(path) && !file_is_open(path))
            return false;
        FOR_EACH (char, name, path ? folder_files(path) : (struct list){0})
            if (!file_is_open(path_join(path, name)))
                return false;
    }
    return true;
}

static struct list read_dialogue(const struct listing *listing, const char *stem)
{
    const char *path = part(listing, stem, ".talk");
    if (!path)
        return (struct list){0};
    FOR_EACH (char, ending, LIST(".in", ".out", ".ans", ".err"))
        if (part(listing, stem, ending))
            die("%s holds all that is typed and printed, so there can be no %s%s beside it", path,
                stem, ending);
    return transcript_parse(file_read(path), path);
}

static struct test_case *read_case(const struct listing *listing, const char *stem,
                                   const char *name)
{
    const char *out = part(listing, stem, ".out"), *ans = part(listing, stem, ".ans");
    const char *status = part(listing, stem, ".status");
    struct list turns = read_dialogue(listing, stem);
    if (turns.count)
        out = part(listing, stem, ".talk");
    if (!out == !ans)
        die("the case %s/%s needs one answer, %s.out or %s.ans", listing->folder, stem, stem, stem);
    double code = points_number(text_in(status, "0"), status ? status : "");
    if (code > 255 || code != (int)code)
        die("%s must hold an exit status from 0 to 255", status);
    return NEW(struct test_case, .name = name, .input = part(listing, stem, ".in"),
               .answer = out ? out : ans, .turns = turns, .files = part(listing, stem, ".files"),
               .hint = text_in(part(listing, stem, ".hint"), ""),
               .arguments = split_arguments(part(listing, stem, ".args")), .status = (int)code,
               .hidden = listing->hidden || !is_open(listing, stem));
}

static void add_cases(struct list *cases, const struct listing *listing, const char *stem,
                      const char *name)
{
    const char *folder = part(listing, stem, "");
    if (!folder) {
        list_add(cases, read_case(listing, stem, name));
        return;
    }
    struct listing inner = list_folder(folder);
    if (part(listing, stem, ".in") || part(listing, stem, ".out") || part(listing, stem, ".ans") ||
        part(listing, stem, ".talk"))
        die("%s names both a case and a group. A case's data files go in %s.files/", folder, stem);
    if (list_split(name, "/").count > FOLDER_DEPTH_LIMIT)
        die("%s is nested more than %d deep", folder, FOLDER_DEPTH_LIMIT);
    if (!inner.stems.count)
        die("%s holds no cases. Add NAME.in and NAME.out, or remove it", folder);
    FOR_EACH (char, each, inner.stems) {
        if (part(&inner, each, ".weight"))
            die("%s/%s.weight cannot count, as a group is all or nothing. Weigh the group instead",
                folder, each);
        add_cases(cases, &inner, each, path_join(name, each));
    }
}

struct list cases_read(const char *folder)
{
    struct listing listing = list_folder(folder);
    struct list groups = {0};
    if (!listing.stems.count)
        die("%s holds no cases. Each is a pair of files, NAME.in and NAME.out", folder);
    FOR_EACH (char, stem, listing.stems) {
        const char *weight = part(&listing, stem, ".weight");
        struct group *group = NEW(struct group, .name = stem);
        group->weight = weight ? points_number(text_in(weight, ""), weight) : 1;
        add_cases(&group->cases, &listing, stem, stem);
        group->hint = part(&listing, stem, "") ? text_in(part(&listing, stem, ".hint"), "") : "";
        list_add(&groups, group);
    }
    return groups;
}

struct list cases_answers(const char *work, const char *folder)
{
    struct list names = same(work, folder) ? folder_files(folder) : (struct list){0}, paths = {0};
    FOR_EACH (char, name, names)
        if (ends_with(name, ".out") || ends_with(name, ".ans") || ends_with(name, ".talk"))
            list_add(&paths, path_join(folder, name));
    return path_within(work, folder) ? paths : LIST(folder);
}
