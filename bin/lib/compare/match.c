#include "compare/match.h"
#include "base/file.h"
#include "pattern.h"

#include <ctype.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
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
    return how->ignore_case && character > 0 ? (long)towlower((wint_t)character) : character;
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

/* The size of the decimal number that starts at AT, or 0. A double would blur 64-bit integers. */
static size_t number_at(struct text text, size_t at, long double *value)
{
    const char *start = text.data + at, *digits = start + (*start == '-' || *start == '+');
    char *end;
    if ((at && in_word(start[-1])) || !is_digit(digits[*digits == '.']) ||
        (digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x'))
        return 0;
    *value = strtold(start, &end);
    return isfinite(*value) ? (size_t)(end - start) - (end[-1] == '.') : 0;
}

static bool near(const struct comparison *how, long double expected, long double actual)
{
    /* So that 1.1 is within 0.1 of 1, which in binary it is not quite. */
    long double slack = LDBL_EPSILON * fmaxl(fabsl(expected), fabsl(actual));
    long double allowed = fmaxl(how->absolute, how->relative * fabsl(expected)) * (1 + DBL_EPSILON);
    return fabsl(expected - actual) <= allowed + (allowed > 0 ? slack : 0);
}

/* Advances AT through both lines for as long as they agree. */
static void agree(const struct comparison *how, struct text expected, struct text actual,
                  struct parting *at)
{
    while (at->expected < expected.size && at->actual < actual.size) {
        long double wanted = 0, given = 0;
        size_t ours = how->numeric ? number_at(expected, at->expected, &wanted) : 0;
        size_t theirs = ours ? number_at(actual, at->actual, &given) : 0;
        if (theirs ? !near(how, wanted, given)
                   : folded_at(how, expected, at->expected, &ours) !=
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

bool line_matches(const struct lines *expected, struct text actual, struct parting *parting)
{
    size_t from = 0;
    *parting = (struct parting){0, 0};
    if (expected->how->regex)
        return find_pattern(expected, actual, &from);
    if (text_equal(expected->line, actual))
        return true;
    agree(expected->how, expected->line, actual, parting);
    return parting->expected == expected->line.size && parting->actual == actual.size;
}

/* Would a cut before AT divide a word or a number? */
static bool divides(const char *text, size_t at)
{
    if (!at)
        return false;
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
        struct parting at = {0, start};
        if (divides(actual.data, start))
            continue;
        agree(expected->how, expected->line, actual, &at);
        if (at.expected == expected->line.size && !divides(actual.data, at.actual)) {
            *from = at.actual;
            return true;
        }
    }
    return false;
}
