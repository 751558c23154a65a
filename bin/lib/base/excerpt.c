#include "base/excerpt.h"
#include "base/json.h"

static size_t half(const struct excerpt *excerpt)
{
    return (excerpt->limit ? excerpt->limit : NOTE_SIZE) / 2;
}

static void keep_last(struct text *text, size_t size)
{
    if (text->size > size) {
        memmove(text->data, text->data + text->size - size, size + 1);
        text->size = size;
    }
}

void excerpt_add(void *context, const char *data, size_t size)
{
    struct excerpt *excerpt = context;
    size_t room = half(excerpt) - excerpt->head.size, first = size < room ? size : room;
    size_t rest = size - first, last = rest < half(excerpt) ? rest : half(excerpt);
    excerpt->total += size;
    text_add(&excerpt->head, data, first);
    text_add(&excerpt->tail, data + size - last, last);
    if (excerpt->tail.size > 2 * half(excerpt))
        keep_last(&excerpt->tail, half(excerpt));
}

/* The length of the colour, cursor or title sequence at AT, or 0. */
static size_t escape_size(const char *at)
{
    if (starts_with(at, "\033[")) {
        size_t size = 2 + strspn(at + 2, "0123456789;:?<=> ");
        return at[size] >= '@' && at[size] <= '~' ? size + 1 : 0;
    }
    if (starts_with(at, "\033]")) {
        size_t size = 2 + strcspn(at + 2, "\a\033\n");
        return at[size] == '\a' ? size + 1 : starts_with(at + size, "\033\\") ? size + 2 : 0;
    }
    return 0;
}

static void add_readable(struct text *out, struct text raw)
{
    jv valid = jv_string_sized(text_string(&raw), (int)raw.size);
    const char *at = jv_string_value(valid), *end = at + jv_string_length_bytes(jv_copy(valid));
    while (at < end) {
        const unsigned char *byte = (const unsigned char *)at;
        size_t step = escape_size(at);
        if (step) {
        } else if (*at == '\r') {
            text_put(out, at[1] == '\n' ? "" : "\n");
        } else if ((*byte < ' ' && *at != '\n' && *at != '\t') || *byte == 0x7F) {
            text_printf(out, "\\x%02x", *byte);
        } else if (byte[0] == 0xC2 && byte[1] < 0xA0) { /* terminals obey these controls too */
            text_printf(out, "\\x%02x", byte[1]);
            step = 2;
        } else if (starts_with(at, "\xEF\xBF\xBE") || starts_with(at, "\xEF\xBF\xBF")) {
            text_put(out, "\xEF\xBF\xBD"); /* XML cannot hold these two */
            step = 3;
        } else {
            text_add(out, at, 1);
        }
        at += step ? step : 1;
    }
    jv_free(valid);
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Moves both cuts to a character's edge. */
static void trim_cuts(struct text *head, struct text *tail)
{
    for (int i = 0; i < 3 && head->size && continues_character(head->data[head->size - 1]); i++)
        head->size--;
    if (head->size && (head->data[head->size - 1] & 0x80))
        head->size--;
    for (int i = 0; i < 3 && tail->size && continues_character(tail->data[0]); i++)
        keep_last(tail, tail->size - 1);
}

char *excerpt_finish(struct excerpt *excerpt)
{
    struct text out = text_of(""), *head = &excerpt->head, *tail = &excerpt->tail;
    keep_last(tail, half(excerpt));
    if (excerpt->total > head->size + tail->size) {
        trim_cuts(head, tail);
        add_readable(&out, *head);
        text_printf(&out, "\n[... %llu bytes left out ...]\n",
                    excerpt->total - head->size - tail->size);
        add_readable(&out, *tail);
    } else {
        text_add(head, tail->data, tail->size);
        add_readable(&out, *head);
    }
    while (out.size && strchr(" \t\n", out.data[out.size - 1]))
        out.data[--out.size] = '\0';
    text_free(head);
    text_free(tail);
    excerpt->total = 0;
    return out.data;
}

char *excerpt_of(const char *data, size_t size, size_t limit)
{
    struct excerpt excerpt = {.limit = limit};
    excerpt_add(&excerpt, data, size);
    return excerpt_finish(&excerpt);
}

char *excerpt_line(const char *string)
{
    char *line = excerpt_of(string, strlen(string), 600);
    for (char *at = line; (at = strchr(at, '\n'));)
        *at = ' ';
    return line;
}
