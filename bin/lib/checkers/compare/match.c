#include "checkers/compare/match.h"
#include "base/pattern.h"
#include "checkers/compare/decimal.h"

#include <float.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>

long character_at(struct text text, size_t at, size_t *size)
{
    static bool ready;
    unsigned char byte = (unsigned char)text.data[at];
    wchar_t wide;
    *size = 1;
    if (byte < 0x80)
        return byte;
    if (!ready)
        ready = setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8");
    size_t used = mbrtowc(&wide, text.data + at, text.size - at, &(mbstate_t){0});
    if (used > 4)
        return -(long)byte;
    *size = used;
    return wide;
}

static long folded_at(const struct comparison *how, struct text text, size_t at, size_t *size)
{
    long character = character_at(text, at, size);
    bool has_case = character > 0 && (character < 0x80 || !how->plain_words);
    return how->ignore_case && has_case ? (long)towlower((wint_t)character) : character;
}

void line_fold(const struct comparison *how, struct text line, struct text *out)
{
    if (!how->ignore_case)
        text_add(out, line.data, line.size);
    for (size_t at = 0, size; how->ignore_case && at < line.size; at += size)
        text_add(out, (const char *)&(int){(int)folded_at(how, line, at, &size)}, sizeof(int));
}

static bool in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool is_digit(char byte)
{
    return isdigit((unsigned char)byte);
}

struct number {
    struct decimal value;
    const char *end; /* before a bare point, which may be a full stop */
};

static bool number_at(struct text text, size_t at, struct number *number)
{
    const char *start = text.data + at;
    size_t size = at && in_word(start[-1]) ? 0 : decimal_read(start, &number->value);
    if (!size)
        return false;
    number->end = start + size - (start[size - 1] == '.');
    return !(number->end[-1] == '0' && tolower((unsigned char)*number->end) == 'x' &&
             !number->value.digits);
}

static bool near(const struct comparison *how, const struct decimal *expected,
                 const struct decimal *actual)
{
    long double distance = decimal_distance(expected, actual);
    if (distance == 0)
        return true;
    long double size = decimal_distance(expected, &(struct decimal){0});
    long double allowed = fmaxl(how->absolute, how->relative * size);
    /* The margin lets 1.1 be within 0.1 of 1, which in binary it is not quite. */
    return isfinite(distance) && distance <= allowed * (1 + DBL_EPSILON);
}

/* Is a trailing point part of NUMBER, as in numpy's [1. 2.], or a full stop that OTHER has too? */
static bool owns_point(const struct number *number, const struct number *other)
{
    if (number->end != number->value.point || *number->end != '.' || *other->end == '.')
        return false;
    const char *next = number->end + 1 + strspn(number->end + 1, " \t");
    return other->end != other->value.point || is_digit(*next) ||
           (*next && strchr("+-,;])", *next));
}

/* Advances AT through both lines for as long as they agree. */
static void agree(const struct comparison *how, struct text expected, struct text actual,
                  struct mismatch *at)
{
    while (at->expected < expected.size && at->actual < actual.size) {
        struct number wanted, given;
        size_t ours, theirs;
        if (how->numeric && !how->plain_words && number_at(expected, at->expected, &wanted) &&
            number_at(actual, at->actual, &given)) {
            if (!near(how, &wanted.value, &given.value))
                return;
            at->expected = (size_t)(wanted.end - expected.data) + owns_point(&wanted, &given);
            at->actual = (size_t)(given.end - actual.data) + owns_point(&given, &wanted);
            continue;
        }
        if (folded_at(how, expected, at->expected, &ours) !=
            folded_at(how, actual, at->actual, &theirs))
            return;
        at->expected += ours;
        at->actual += theirs;
    }
}

static bool find_pattern(const struct lines *expected, struct text actual, size_t *from)
{
    static struct text source;
    static pcre2_code *pattern;
    static uint32_t compiled_with;
    const struct comparison *how = expected->how;
    uint32_t flags = (how->ignore_case ? PCRE2_CASELESS : 0) |
                     (how->contains ? 0 : PCRE2_ANCHORED | PCRE2_ENDANCHORED);
    if (!pattern || flags != compiled_with || !text_equal(source, expected->line)) {
        char *where = format("%s, line %ld", file_label(expected->source.path), expected->number);
        pcre2_code *next = pattern_compile(expected->line, flags, where);
        pcre2_code_free(pattern);
        pattern = next;
        compiled_with = flags;
        free(where);
        source.size = 0;
        text_add(&source, expected->line.data, expected->line.size);
    }
    size_t start = *from;
    /* A byte that is not UTF-8 divides the line for PCRE2, which anchors to each part. */
    return pattern_find(pattern, actual, &start, from) &&
           (how->contains || (start == 0 && *from == actual.size));
}

static bool are_near_numbers(const struct comparison *how, struct text expected, struct text actual)
{
    struct decimal wanted, given;
    return expected.size && decimal_read(expected.data, &wanted) == expected.size && actual.size &&
           decimal_read(actual.data, &given) == actual.size && near(how, &wanted, &given);
}

bool line_matches(const struct lines *expected, struct text actual, struct mismatch *mismatch)
{
    size_t from = 0;
    *mismatch = (struct mismatch){0, 0};
    if (expected->how->regex)
        return find_pattern(expected, actual, &from);
    if (text_equal(expected->line, actual))
        return true;
    if (expected->how->plain_words && expected->how->numeric &&
        are_near_numbers(expected->how, expected->line, actual))
        return true;
    agree(expected->how, expected->line, actual, mismatch);
    return mismatch->expected == expected->line.size && mismatch->actual == actual.size;
}

/* Does the comma at AT group thousands, as in 12,500, and not separate items, as in 12,500,7? */
static bool groups_thousands(const struct comparison *how, const char *text, size_t at)
{
    enum { REACH = 40 }; /* keeps a long row of numbers from taking quadratic time */
    size_t start = at, end = at;
    while (end - at < REACH && text[end] == ',' && is_digit(text[end + 1])) {
        if (strspn(text + end + 1, DIGITS) != 3)
            return false;
        end += 4;
    }
    if (end == at || !at || !is_digit(text[at - 1]))
        return false;
    while (at - start < REACH && start > 4 && text[start - 4] == ',' && is_digit(text[start - 5]) &&
           is_digit(text[start - 3]) && is_digit(text[start - 2]))
        start -= 4;
    size_t group_end = start;
    while (start && is_digit(text[start - 1]))
        start--;
    bool follows_number = start > 1 && (text[start - 1] == '.' || text[start - 1] == ',') &&
                          is_digit(text[start - 2]);
    /* Outside quotes, a comma in a CSV row separates two cells. */
    if (how->csv && text[end + strspn(text + end, ".0123456789")] != '"')
        return false;
    return at - group_end >= REACH ||
           (group_end - start <= 3 && text[start] != '0' && !follows_number);
}

/* Would a cut before AT divide a word or a number? */
static bool divides(const struct comparison *how, const char *text, size_t at)
{
    if (!at)
        return false;
    if (groups_thousands(how, text, at) || groups_thousands(how, text, at - 1))
        return true;
    char before = text[at - 1], earlier = (char)(at > 1 ? text[at - 2] : ' ');
    return (in_word(before) && in_word(text[at])) ||
           (is_digit(text[at]) && at > 2 && (before == '-' || before == '+') &&
            tolower((unsigned char)earlier) == 'e' && is_digit(text[at - 3])) ||
           (is_digit(before) && text[at] == '.' && is_digit(text[at + 1])) ||
           (is_digit(text[at]) &&
            ((before == '.' && earlier != '.' && !isalpha((unsigned char)earlier)) ||
             (before == '-' && !in_word(earlier) && earlier != '-')));
}

bool line_occurs(const struct lines *expected, struct text actual, size_t *from)
{
    if (expected->how->regex)
        return find_pattern(expected, actual, from);
    for (size_t start = *from; start < actual.size; start++) {
        struct mismatch at = {0, start};
        if (divides(expected->how, actual.data, start))
            continue;
        agree(expected->how, expected->line, actual, &at);
        if (at.expected == expected->line.size && !divides(expected->how, actual.data, at.actual)) {
            *from = at.actual;
            return true;
        }
    }
    return false;
}
