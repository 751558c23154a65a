#include "base/sheet.h"

char sheet_delimiter(const char *start, size_t size, size_t *skip)
{
    size_t commas = 0, semicolons = 0, tabs = 0;
    bool quoted = false;
    *skip = size >= 3 && memcmp(start, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    const char *at = start + *skip, *end = start + size;
    if (end - at > 5 && memcmp(at, "sep=", 4) == 0 && !strchr("\r\n", at[4]) &&
        (at[5] == '\r' || at[5] == '\n')) {
        *skip += 6;
        return at[4];
    }
    for (; at < end && (quoted || (*at != '\n' && *at != '\r') || !(commas + semicolons + tabs));
         at++) {
        quoted ^= *at == '"';
        commas += !quoted && *at == ',';
        semicolons += !quoted && *at == ';';
        tabs += !quoted && *at == '\t';
    }
    /* Between semicolons each cell may have a decimal comma. */
    if (semicolons && semicolons + 1 >= commas && semicolons >= tabs)
        return ';';
    return tabs && tabs + 1 >= commas ? '\t' : ',';
}

void sheet_refuse_utf16(const char *start, size_t size, const char *path)
{
    if (size >= 2 && (memcmp(start, "\xFF\xFE", 2) == 0 || memcmp(start, "\xFE\xFF", 2) == 0))
        die("%s is in UTF-16. Save it as UTF-8", file_label(path));
}

void sheet_add_cell(struct text *row, const char *cell, char delimiter)
{
    if (strchr(cell, delimiter) || strpbrk(cell, "\"\r\n"))
        text_printf(row, "\"%s\"", replaced(cell, "\"", "\"\""));
    else
        text_put(row, cell);
}

/* A spreadsheet may split at any common delimiter, even in quotes, so a formula can follow each. */
static bool could_start_cell(const char *text, const char *at)
{
    while (at > text && strchr(" \"", at[-1]))
        at--;
    return at == text || strchr(",;\t\r\n", at[-1]);
}

/* Apostrophes that are there already get one more, so that taking one off gives the text back. */
static bool is_formula(const char *text, const char *at)
{
    return strchr("'=+-@", *at) && could_start_cell(text, at) &&
           strspn(at + strspn(at, "'"), "=+-@");
}

char *sheet_text_out(const char *text)
{
    struct text cell = text_of("");
    for (const char *at = text; *at; at++) {
        if (is_formula(text, at))
            text_put(&cell, "'");
        text_add(&cell, at, 1);
    }
    return cell.data;
}

void sheet_add_text(struct text *row, const char *text, char delimiter)
{
    char *cell = sheet_text_out(text);
    sheet_add_cell(row, cell, delimiter);
    free(cell);
}

char *sheet_text_in(const char *cell)
{
    struct text text = text_of("");
    for (const char *at = cell; *at; at++)
        if (*at != '\'' || !is_formula(cell, at))
            text_add(&text, at, 1);
    return text.data;
}
