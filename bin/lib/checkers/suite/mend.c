#include "checkers/suite/mend.h"

static bool is_xml_character(unsigned long code)
{
    return code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0xD800) ||
           (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code < 0x110000);
}

/* The size of the UTF-8 at AT, or 0 if XML does not allow it. */
static size_t character_size(const unsigned char *at)
{
    static const unsigned long least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = *at < 0x80 ? 1 : *at < 0xC0 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
    unsigned long code = size == 1 ? *at : *at & (0xFFU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3F);
    }
    return code >= least[size] && is_xml_character(code) ? size : 0;
}

static bool is_forbidden_reference(const char *at)
{
    if (!starts_with(at, "&#"))
        return false;
    char *end;
    unsigned long code = at[2] == 'x' ? strtoul(at + 3, &end, 16) : strtoul(at + 2, &end, 10);
    return *end == ';' && !is_xml_character(code);
}

static char *without_stray_bytes(struct text report, bool utf8)
{
    struct text copy = text_of("");
    text_add(&copy, text_string(&report), report.size);
    for (char *at = copy.data; at < copy.data + copy.size;) {
        size_t size = !utf8 && *at & 0x80 ? 1 : character_size((unsigned char *)at);
        if (!size || is_forbidden_reference(at))
            *at = '?';
        at += size ? size : 1;
    }
    return copy.data;
}

/* The declaration of a report that is in one of the older encodings; otherwise "". */
static const char *legacy_declaration(const char *report)
{
    const char *first = starts_with(report, "<?xml") ? substring(report, strcspn(report, ">")) : "";
    return strcasestr(first, "iso-8859-") || strcasestr(first, "windows-125")
               ? format("%s>", replaced(first, "\n", " "))
               : "";
}

static const char *past(const char *at, const char *closing)
{
    while (*at && !starts_with(at, closing))
        at++;
    return *at ? at + strlen(closing) : at;
}

static const char *past_tag(const char *at)
{
    while (*(at += strcspn(at, "\"'>")) && *at != '>')
        at = past(at + 1, *at == '"' ? "\"" : "'");
    return at + (*at == '>');
}

/* cmocka does not escape a "]]>" in a message, which shows by another following it. */
static bool closes_again(const char *at)
{
    while (*at && !starts_with(at, "]]>") && !starts_with(at, "</") && !starts_with(at, "<!["))
        at++;
    return *at == ']';
}

static const char *copy_cdata(struct text *document, const char *at)
{
    const char *end = past(at, "]]>");
    for (; closes_again(end); end = past(end, "]]>")) {
        text_add(document, at, (size_t)(end - 1 - at));
        text_put(document, "]]><![CDATA[");
        at = end - 1;
    }
    text_add(document, at, (size_t)(end - at));
    return end;
}

/* Copies the element that starts at AT, and returns its end; NULL if it has none. */
static const char *copy_element(struct text *document, const char *at)
{
    long depth = 0;
    do {
        const char *end;
        if (starts_with(at, "<![CDATA[")) {
            at = copy_cdata(document, at);
            continue;
        }
        if (*at != '<') {
            end = at + strcspn(at, "<");
        } else if (starts_with(at, "<!--") || at[1] == '?') {
            end = past(at, at[1] == '?' ? "?>" : "-->");
        } else {
            end = past_tag(at);
            depth += at[1] == '/' ? -1 : !starts_with(end - 2 + (end - at < 2), "/>");
        }
        text_add(document, at, (size_t)(end - at));
        at = end;
    } while (*at && depth > 0);
    return depth > 0 ? NULL : at;
}

struct text xunit_mend(struct text report, const char **error)
{
    const char *declaration = legacy_declaration(text_string(&report));
    char *clean = without_stray_bytes(report, !*declaration);
    struct text document = text_of(format("%s<reports>", declaration));
    const char *at = clean;
    for (bool in_comment = false; at && *at;) {
        in_comment = in_comment ? !starts_with(at, "-->") : starts_with(at, "<!--");
        if (!in_comment && starts_with(at, "<!DOCTYPE"))
            *error = "line 1: a DOCTYPE or entity is not allowed; remove it";
        if (!in_comment && starts_with(at, "<testsuite"))
            at = copy_element(&document, at);
        else if (*at++ == '\n')
            text_put(&document, "\n");
    }
    if (at)
        text_put(&document, "</reports>");
    free(clean);
    return document;
}
