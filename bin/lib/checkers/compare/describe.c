#include "checkers/compare/describe.h"

#include <wchar.h>
#include <wctype.h>

enum { CONTEXT = 32 }; /* bytes on each side */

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

char *describe_line(struct text line, size_t centre)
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

char *describe_difference(const struct lines *expected, const struct lines *actual,
                          struct mismatch at)
{
    const char *unit = expected->how->csv ? "row" : "line";
    const char *wanted = describe_line(expected->line, at.expected),
               *given = describe_line(actual->line, at.actual);
    if (actual->ended)
        return format("the output ends too soon: %s %ld is missing\nexpected: %s", unit,
                      expected->number, wanted);
    if (expected->ended)
        return format("the output goes on too long: %s %ld is not expected\nactual:   %s", unit,
                      actual->number, given);
    if (expected->how->regex)
        return format("%s %ld does not match\npattern:  %s\nactual:   %s", unit, actual->number,
                      replaced(wanted, "\\\\", "\\"), given);
    return format("%s %ld differs%s\nexpected: %s\nactual:   %s", unit, actual->number,
                  look_alikes(expected->line, actual->line, at), wanted, given);
}
