#include "checkers/compare/compare.h"
#include "base/sheet.h"
#include "checkers/compare/describe.h"
#include "checkers/compare/unordered.h"

/* Compares all the pieces of the next line of each. A source that has ended reads as empty lines.
 */
static bool next_lines_match(struct lines *expected, struct lines *actual, struct verdict *verdict)
{
    struct mismatch at;
    bool matching;
    do {
        lines_next(expected);
        lines_next(actual);
        matching =
            line_matches(expected, actual->line, &at) && expected->continues == actual->continues;
    } while (matching && expected->continues);
    if (!matching && !verdict->difference)
        verdict->difference = describe_difference(expected, actual, at);
    while (expected->how->fraction && expected->continues)
        lines_next(expected);
    while (expected->how->fraction && actual->continues)
        lines_next(actual);
    return matching;
}

static struct verdict compare_in_order(struct lines *expected, struct lines *actual)
{
    struct verdict verdict = {0};
    double matched = 0, counted = 0;
    while (!(expected->ended && actual->ended) &&
           (!verdict.difference || expected->how->fraction)) {
        bool matching = next_lines_match(expected, actual, &verdict);
        /* Empty lines earn nothing, or an empty output would be partly right. */
        if (!matching || expected->line.size) {
            counted++;
            matched += matching;
        }
    }
    verdict.fraction = verdict.difference ? matched / counted : 1;
    return verdict;
}

static struct verdict compare_contained(struct lines *expected, struct lines *actual)
{
    struct verdict verdict = {0};
    double found = 0, counted = 0;
    size_t from = 0;
    long last_found = 0;
    lines_next(actual);
    while (lines_next(expected)) {
        if (!expected->line.size)
            continue;
        counted++;
        while (!actual->ended && !line_occurs(expected, actual->line, &from)) {
            lines_next(actual);
            from = 0;
        }
        if (!actual->ended) {
            found++;
            last_found = actual->number;
        } else if (!verdict.difference) {
            verdict.difference =
                format("expected line %ld is not in the output%s\nexpected: %s", expected->number,
                       last_found ? format(" from its line %ld on", last_found) : "",
                       describe_line(expected->line, 0));
        }
    }
    verdict.fraction = verdict.difference ? found / counted : 1;
    return verdict;
}

struct verdict compare(const struct comparison *how, struct source expected_source,
                       struct source actual_source)
{
    struct lines expected = {how, expected_source}, actual = {how, actual_source};
    lines_open(&expected);
    lines_open(&actual);
    if (!how->exact)
        sheet_refuse_utf16(expected.at, (size_t)(expected.end - expected.at), expected_source.path);
    struct verdict verdict = how->any_order  ? compare_unordered(&expected, &actual)
                             : how->contains ? compare_contained(&expected, &actual)
                                             : compare_in_order(&expected, &actual);
    if (expected.too_long)
        die("%s has a row of more than 1 MiB. Close its quotes, or compare without --csv",
            file_label(expected_source.path));
    if (actual.too_long)
        verdict = (struct verdict){"a row is longer than 1 MiB", 0};
    lines_close(&expected);
    lines_close(&actual);
    return verdict;
}
