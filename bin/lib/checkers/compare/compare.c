#include "checkers/compare/compare.h"
#include "base/sheet.h"
#include "checkers/compare/match.h"

#include <sodium.h>
#include <wchar.h>
#include <wctype.h>

enum { CONTEXT = 32 }; /* bytes shown on each side of a difference */

static double tolerance(const char *option, const char *name)
{
    double value = 0;
    if (option && (!number_parse(option, &value) || value < 0))
        die("%s must be a number, 0 or more, not \"%s\"", name, option);
    return value;
}

static bool forgives_more(const struct comparison *how)
{
    return how->ignore_case || how->ignore_space || how->numeric || how->any_order ||
           how->contains || how->regex || how->csv || how->tokens;
}

bool comparison_is_given(const struct comparison *how)
{
    return how->exact || forgives_more(how);
}

void comparison_validate(struct comparison *how)
{
    how->absolute = tolerance(how->absolute_option, "--abs");
    how->relative = tolerance(how->relative_option, "--rel");
    how->numeric = how->absolute_option || how->relative_option;
    if (how->exact && forgives_more(how))
        usage_error("--exact goes with no other way to compare");
    if (how->any_order && (how->numeric || how->contains || how->regex))
        usage_error("--any-order does not go with --abs, --rel, --contains or --regex");
    if (how->regex && (how->numeric || how->csv))
        usage_error("--regex does not go with --abs, --rel or --csv");
    if (how->csv && how->tokens)
        usage_error("--csv does not go with --tokens");
    if (how->csv && how->ignore_space)
        usage_error("--csv ignores the blanks around a cell, and does not go with --ignore-space");
}

static void add_character(struct text *out, struct text line, size_t at, size_t *size)
{
    static const char specials[] = "\t\r\n\\\"", letters[] = "trn\\\"";
    long character = character_at(line, at, size);
    const char *special =
        character > 0 && character < 0x80 ? strchr(specials, (int)character) : NULL;
    bool is_space = character == 0xA0 || character == 0xAD || character == 0x2007 ||
                    character == 0x202F || iswspace((wint_t)character);
    if (special)
        text_printf(out, "\\%c", letters[special - specials]);
    else if (character < ' ' || character == 0x7F)
        text_printf(out, "\\x%02lx", character < 0 ? -character : character);
    else if (character > 0x7F && (is_space || wcwidth((wchar_t)character) <= 0))
        text_printf(out, "\\u%04lx", character);
    else
        text_add(out, line.data + at, *size);
}

/* In quotes, cut to the part around the offset CENTRE. Invisible characters are spelled out, so
 * that two lines that differ never look alike. */
static char *describe_line(struct text line, size_t centre)
{
    size_t at = centre > CONTEXT ? centre - CONTEXT : 0, size;
    while (at && at < centre && (line.data[at] & 0xC0) == 0x80)
        at++;
    struct text out = text_of(at ? "...\"" : "\"");
    for (size_t end = at + 2 * CONTEXT; at < line.size && at < end; at += size)
        add_character(&out, line, at, &size);
    text_put(&out, at < line.size ? "\"..." : "\"");
    return out.data;
}

/* Letters of different scripts, and quotes and dashes of different kinds, can look the same. */
static const char *look_alikes(struct text expected, struct text actual, struct mismatch at)
{
    size_t size;
    long wanted = character_at(expected, at.expected, &size),
         given = character_at(actual, at.actual, &size);
    if (wanted <= 0 || given <= 0 || (wanted < 0x80 && given < 0x80))
        return "";
    return format(": U+%04lX where U+%04lX is expected", given, wanted);
}

static const char *unit_of(const struct comparison *how)
{
    return how->csv ? "row" : how->tokens ? "word" : "line";
}

/* Where the piece that was read last stands, as "line 3" or "word 2 of line 3". */
static const char *place(const struct lines *lines)
{
    if (!lines->how->tokens)
        return format("%s %ld", unit_of(lines->how), lines->number);
    if (isspace((unsigned char)lines->line.data[0]))
        return format("the spacing on line %ld",
                      lines->line_ends + !strchr("\r\n", lines->line.data[0]));
    return format("word %ld of line %ld", lines->words_on_line + lines->continues,
                  lines->line_ends + 1);
}

static char *describe_difference(const struct lines *expected, const struct lines *actual,
                                 struct mismatch at)
{
    const char *wanted = describe_line(expected->line, at.expected),
               *given = describe_line(actual->line, at.actual);
    if (actual->ended)
        return format("the output ends too soon: %s is missing\nexpected: %s", place(expected),
                      wanted);
    if (expected->ended)
        return format("the output goes on too long: %s is not expected\nactual:   %s",
                      place(actual), given);
    if (expected->how->regex)
        return format("%s does not match\npattern:  %s\nactual:   %s", place(actual),
                      replaced(wanted, "\\\\", "\\"), given);
    return format("%s differs%s\nexpected: %s\nactual:   %s", place(actual),
                  look_alikes(expected->line, actual->line, at), wanted, given);
}

/* Compares the next line of each, piece by piece. A source that has ended reads as empty lines. */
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
            verdict.difference = format(
                "expected %s is not in the output%s\nexpected: %s", place(expected),
                last_found ? format(" from its %s %ld on", unit_of(actual->how), last_found) : "",
                describe_line(expected->line, 0));
        }
    }
    verdict.fraction = verdict.difference ? found / counted : 1;
    return verdict;
}

struct wanted {
    uint64_t hash;
    uint32_t number; /* of its line */
    uint32_t taken;  /* in the first of equal hashes: how many of them were found */
};

/* The key is random, so no output can be crafted to collide. Reads a long line to its end. */
static uint64_t hash_line(struct lines *lines)
{
    static unsigned char key[crypto_shorthash_KEYBYTES];
    static struct text folded;
    uint64_t hash = 0;
    if (!folded.data)
        crypto_shorthash_keygen(key);
    do {
        folded.size = 0;
        text_add(&folded, (const char *)&hash, sizeof hash);
        line_fold(lines->how, lines->line, &folded);
        crypto_shorthash((unsigned char *)&hash, (const unsigned char *)folded.data, folded.size,
                         key);
    } while (lines->continues && lines_next(lines));
    return hash;
}

static int in_order(const void *a, const void *b)
{
    const struct wanted *first = a, *second = b;
    if (first->hash != second->hash)
        return first->hash < second->hash ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

static bool take(struct wanted *all, size_t count, uint64_t hash)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (all[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == count || low + all[low].taken == count || all[low + all[low].taken].hash != hash)
        return false;
    all[low].taken++;
    return true;
}

static const char *first_missing(const struct lines *expected, const struct wanted *all,
                                 size_t count)
{
    uint32_t number = UINT32_MAX;
    for (size_t i = 0, first = 0; i < count; i++) {
        first = all[i].hash == all[first].hash ? first : i;
        if (i - first >= all[first].taken && all[i].number < number)
            number = all[i].number;
    }
    if (!is_file(expected->source.path ? expected->source.path : ""))
        return format("expected %s %u is missing", unit_of(expected->how), number);
    struct lines again = {expected->how, expected->source};
    lines_open(&again);
    while (lines_next(&again) && again.number < number)
        continue;
    const char *words =
        format("a %s is missing\nexpected: %s", unit_of(again.how), describe_line(again.line, 0));
    lines_close(&again);
    return words;
}

/* Keeps 16 bytes for each expected line, and nothing of the actual ones. */
static struct verdict compare_unordered(struct lines *expected, struct lines *actual)
{
    struct text table = text_of("");
    struct verdict verdict = {0};
    size_t given = 0, found = 0;
    while (lines_next(expected)) {
        if (!expected->line.size)
            continue;
        struct wanted line = {hash_line(expected), (uint32_t)expected->number};
        text_add(&table, (const char *)&line, sizeof line);
    }
    struct wanted *all = (void *)table.data;
    size_t count = table.size / sizeof *all;
    qsort(all, count, sizeof *all, in_order);
    while (lines_next(actual)) {
        if (!actual->line.size)
            continue;
        given++;
        if (take(all, count, hash_line(actual)))
            found++;
        else if (!verdict.difference)
            verdict.difference = format("%s is not expected, or not so often\nactual:   %s",
                                        place(actual), describe_line(actual->line, 0));
    }
    if (found < count)
        verdict.difference =
            format("%s%s%s", verdict.difference ? verdict.difference : "",
                   verdict.difference ? "\n" : "", first_missing(expected, all, count));
    verdict.fraction =
        verdict.difference ? (double)found / (double)(given > count ? given : count) : 1;
    text_free(&table);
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
