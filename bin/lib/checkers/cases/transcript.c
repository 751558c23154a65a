#include "checkers/cases/transcript.h"
#include "base/sheet.h"

/* Adds LINE to PRINTED as far as its opening <<, which it returns; or all of it. Backslashes are
 * special only before a <, so that patterns and most output need no care. */
static const char *read_printed(const char *line, struct text *printed)
{
    for (const char *at = line; *at;) {
        size_t slashes = strspn(at, "\\"), size = slashes ? slashes : 1;
        if (starts_with(at, "<<"))
            return at;
        bool quotes = slashes && at[slashes] == '<';
        text_add(printed, at, quotes ? slashes / 2 : size);
        at += size;
        if (quotes && slashes % 2)
            text_add(printed, at++, 1);
    }
    return NULL;
}

static const char *read_typed(const char *opening, const char *path, long number)
{
    char *typed = trimmed(opening);
    if (!ends_with(typed, ">>"))
        die("%s:%ld: what is typed after << must end the line, with >>. For a << that the program "
            "prints, write \\<<",
            path, number);
    typed[strlen(typed) - 2] = '\0';
    memmove(typed, typed + 2, strlen(typed) - 1);
    for (const char *at = typed; *at; at++)
        if (*at != '\t' && ((unsigned char)*at < ' ' || *at == 0x7F))
            die("%s:%ld: a control character cannot be typed. For the end of input, write "
                "<<" END_OF_INPUT ">>",
                path, number);
    if (!same(typed, END_OF_INPUT))
        return typed;
    free(typed);
    return NULL;
}

static struct turn *add_turn(struct list *turns)
{
    struct turn *turn = NEW(struct turn, .printed = text_of(""));
    list_add(turns, turn);
    return turn;
}

struct list transcript_parse(struct text content, const char *path)
{
    sheet_refuse_utf16(text_string(&content), content.size, path);
    struct text plain = text_plain(content);
    struct list turns = {0};
    struct turn *turn = add_turn(&turns);
    long number = 1;
    for (size_t at = 0; at < plain.size; at++, number++) {
        char *line = plain.data + at;
        at += strcspn(line, "\n");
        bool is_ended = plain.data[at] == '\n';
        if (!is_ended && at < plain.size)
            die("%s:%ld: a transcript is text, and cannot hold a NUL byte", path, number);
        plain.data[at] = '\0';
        const char *opening = read_printed(line, &turn->printed);
        if (opening) {
            turn->typed = read_typed(opening, path, number);
            turn = add_turn(&turns);
        } else if (is_ended) {
            text_put(&turn->printed, "\n");
        }
    }
    text_free(&plain);
    return turns;
}

static void add_printed(struct text *out, struct text printed, bool before_typed)
{
    const char *end = printed.data + printed.size;
    for (const char *at = printed.data; at < end;) {
        size_t slashes = strspn(at, "\\"), size = slashes ? slashes : 1;
        bool before_angle = at + size == end ? before_typed : at[size] == '<';
        if (before_angle && slashes)
            text_add(out, at, slashes);
        else if (before_angle && *at == '<')
            text_put(out, "\\");
        text_add(out, at, size);
        at += size;
    }
}

struct text transcript_format(struct list turns)
{
    struct text out = text_of("");
    FOR_EACH (struct turn, turn, turns) {
        bool is_last = turn == turns.items[turns.count - 1];
        add_printed(&out, turn->printed, !is_last);
        if (!is_last)
            text_printf(&out, "<<%s>>\n", turn->typed ? turn->typed : END_OF_INPUT);
    }
    return out;
}

void transcript_free(struct list *turns)
{
    FOR_EACH (struct turn, turn, *turns) {
        text_free(&turn->printed);
        free((void *)turn->typed);
        free(turn);
    }
    free(turns->items);
    *turns = (struct list){0};
}
