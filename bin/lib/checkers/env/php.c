#include "checkers/env/php.h"

pcre2_code *php_pattern(const char *expression, const char *where)
{
    static const char letters[] = "imsxUDAu", openers[] = "([{<", closers[] = ")]}>";
    static const uint32_t meanings[] = {
        PCRE2_CASELESS, PCRE2_MULTILINE,      PCRE2_DOTALL,   PCRE2_EXTENDED,
        PCRE2_UNGREEDY, PCRE2_DOLLAR_ENDONLY, PCRE2_ANCHORED, 0};
    char opener = expression[0];
    const char *bracket = opener ? strchr(openers, opener) : NULL;
    const char *end =
        opener ? strrchr(expression + 1, bracket ? closers[bracket - openers] : opener) : NULL;
    uint32_t flags = 0;
    if (!end || isalnum((unsigned char)opener) || opener == '\\')
        die("%s: a regular expression stands between delimiters, as in /[^a-z]/", where);
    for (const char *flag = end + 1; *flag; flag++) {
        if (!strchr(letters, *flag))
            die("%s: unknown flag %c after the regular expression", where, *flag);
        flags |= meanings[strchr(letters, *flag) - letters];
    }
    return pattern_compile(text_of(substring(expression + 1, (size_t)(end - expression - 1))),
                           flags, where);
}

/* PCRE2 knows $1 and ${1}; PHP also writes \1, and takes any other $ as itself. */
static struct text replacement_of(const char *php)
{
    struct text text = text_of("");
    for (const char *at = php; *at; at++) {
        bool group = (*at == '$' || *at == '\\') && isdigit((unsigned char)at[1]);
        text_put(&text, group || starts_with(at, "${") ? "$"
                        : *at == '$'                   ? "$$"
                                                       : substring(at, 1));
    }
    return text;
}

struct text php_replace(const pcre2_code *pattern, struct text subject, const char *replacement)
{
    struct text with = replacement_of(replacement), result = {0};
    uint32_t flags = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH |
                     PCRE2_SUBSTITUTE_UNKNOWN_UNSET | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    int status = PCRE2_ERROR_NOMEMORY;
    /* The first pass only measures. */
    for (result.size = 1; status == PCRE2_ERROR_NOMEMORY;) {
        result.data = reallocate(result.data, result.room = result.size);
        status = pcre2_substitute(pattern, (PCRE2_SPTR)text_string(&subject), subject.size, 0,
                                  flags, NULL, NULL, (PCRE2_SPTR)with.data, with.size,
                                  (PCRE2_UCHAR *)result.data, &result.size);
    }
    return status < 0 ? text_of("") : result;
}
