#include "base/pattern.h"

enum { MOST_STEPS = 10000000, MOST_HEAP_KIB = 32768 };

pcre2_code *pattern_compile(struct text pattern, uint32_t flags, const char *where)
{
    int error;
    PCRE2_SIZE offset;
    PCRE2_UCHAR message[200];
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)text_string(&pattern), pattern.size,
                      flags | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &error, &offset, NULL);
    if (code)
        return code;
    pcre2_get_error_message(error, message, sizeof message);
    die("%s: bad regular expression, at character %zu: %s", where, (size_t)offset, (char *)message);
}

bool pattern_find(const pcre2_code *pattern, struct text subject, size_t *start, size_t *end)
{
    static pcre2_match_context *bounds;
    static pcre2_match_data *match;
    if (!bounds) {
        bounds = pcre2_match_context_create(NULL);
        match = pcre2_match_data_create(1, NULL);
        if (!bounds || !match)
            die("out of memory");
        pcre2_set_match_limit(bounds, MOST_STEPS);
        pcre2_set_heap_limit(bounds, MOST_HEAP_KIB);
    }
    if (pcre2_match(pattern, (PCRE2_SPTR)text_string(&subject), subject.size, *start, 0, match,
                    bounds) < 0)
        return false;
    *start = pcre2_get_ovector_pointer(match)[0];
    *end = pcre2_get_ovector_pointer(match)[1];
    return true;
}
