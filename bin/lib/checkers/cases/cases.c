#include "checkers/cases/cases.h"
#include "base/sheet.h"
#include "checkers/cases/transcript.h"
#include "score/points.h"

static bool may_be_unanswered;

void cases_allow_unanswered(void)
{
    may_be_unanswered = true;
}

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

static const char *files_to_write(const char *folder)
{
    if (folder && (!is_folder(folder) || !folder_files(folder).count))
        die("%s must be a folder that holds each file as the program must write it", folder);
    return folder;
}

static struct list read_dialogue(const struct listing *listing, const char *stem)
{
    const char *path = listing_part(listing, stem, ".talk");
    if (!path)
        return (struct list){0};
    FOR_EACH (char, ending, LIST(".in", ".out", ".ans", ".err"))
        if (listing_part(listing, stem, ending))
            die("%s holds all that is typed and printed, so there can be no %s%s beside it", path,
                stem, ending);
    return transcript_parse(file_read(path), path);
}

struct test_case *case_read(const struct listing *listing, const char *stem, const char *name)
{
    const char *out = listing_part(listing, stem, ".out"),
               *ans = listing_part(listing, stem, ".ans");
    const char *status = listing_part(listing, stem, ".status");
    struct list turns = read_dialogue(listing, stem);
    if (turns.count)
        out = listing_part(listing, stem, ".talk");
    if (!out && !ans && may_be_unanswered)
        out = format("%s.out", path_join(listing->folder, stem));
    if (!out == !ans)
        die("the case %s/%s needs one answer, %s.out or %s.ans, even if it is empty. `make record` "
            "or --record writes it from the solution",
            listing->folder, stem, stem, stem);
    double code = points_number(text_in(status, "0"), status ? status : "");
    if (code > 255 || code != (int)code)
        die("%s must hold an exit status from 0 to 255", status);
    return NEW(struct test_case, .name = name, .input = listing_part(listing, stem, ".in"),
               .answer = out ? out : ans, .turns = turns,
               .files = listing_part(listing, stem, ".files"),
               .errors = listing_part(listing, stem, ".err"),
               .writes = files_to_write(listing_part(listing, stem, ".writes")),
               .hint = text_in(listing_part(listing, stem, ".hint"), ""),
               .arguments = split_arguments(listing_part(listing, stem, ".args")),
               .status = (int)code, .hidden = listing_hides(listing, stem));
}

static void add_cases(struct list *cases, const struct listing *listing, const char *stem,
                      const char *name)
{
    const char *folder = listing_part(listing, stem, "");
    if (!folder) {
        list_add(cases, case_read(listing, stem, name));
        return;
    }
    struct listing inner = listing_read(folder);
    if (listing_part(listing, stem, ".in") || listing_part(listing, stem, ".out") ||
        listing_part(listing, stem, ".ans") || listing_part(listing, stem, ".talk"))
        die("%s names both a case and a group. A case's data files go in %s.files/", folder, stem);
    if (list_split(name, "/").count > FOLDER_DEPTH_LIMIT)
        die("%s is nested more than %d deep", folder, FOLDER_DEPTH_LIMIT);
    if (!inner.stems.count)
        die("%s holds no cases. Add NAME.in and NAME.out, or remove it", folder);
    FOR_EACH (char, each, inner.stems) {
        if (listing_part(&inner, each, ".weight"))
            die("%s/%s.weight cannot count, as a group is all or nothing. Weigh the group instead",
                folder, each);
        add_cases(cases, &inner, each, path_join(name, each));
    }
}

struct list cases_read(const char *folder)
{
    struct listing listing = listing_read(folder);
    struct list groups = {0};
    if (!listing.stems.count)
        die("%s holds no cases. Each is a pair of files, NAME.in and NAME.out", folder);
    FOR_EACH (char, stem, listing.stems) {
        const char *weight = listing_part(&listing, stem, ".weight");
        struct group *group = NEW(struct group, .name = stem);
        group->weight = weight ? points_number(text_in(weight, ""), weight) : 1;
        add_cases(&group->cases, &listing, stem, stem);
        group->hint = listing_part(&listing, stem, "")
                          ? text_in(listing_part(&listing, stem, ".hint"), "")
                          : "";
        FOR_EACH (struct test_case, test, group->cases)
            test->top_score = group->weight;
        list_add(&groups, group);
    }
    return groups;
}

struct list cases_answers(const char *work, const char *folder, bool with_inputs)
{
    struct list names = same(work, folder) ? folder_files(folder) : (struct list){0}, paths = {0};
    FOR_EACH (char, name, names)
        if (ends_with(name, ".out") || ends_with(name, ".ans") || ends_with(name, ".err") ||
            ends_with(name, ".talk") || strstr(name, ".writes/") ||
            (with_inputs && ends_with(name, ".in")))
            list_add(&paths, path_join(folder, name));
    return path_within(work, folder) ? paths : LIST(folder);
}
