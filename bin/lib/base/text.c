#include "base/text.h"

void *reallocate(void *old, size_t size)
{
    void *memory = realloc(old, size ? size : 1);
    if (!memory)
        die("out of memory");
    return memory;
}

void *allocate(size_t size)
{
    return memset(reallocate(NULL, size), 0, size);
}

static char *make_room(struct text *text, size_t more)
{
    if (text->size + more >= text->room) {
        text->room = text->size + text->size / 2 + more + 1;
        text->data = reallocate(text->data, text->room);
    }
    return text->data + text->size;
}

void text_add(struct text *text, const char *data, size_t size)
{
    char *end = make_room(text, size);
    if (size)
        memcpy(end, data, size);
    end[size] = '\0';
    text->size += size;
}

void text_put(struct text *text, const char *string)
{
    text_add(text, string, strlen(string));
}

static void text_vprintf(struct text *text, const char *pattern, va_list values)
{
    char *made;
    int size = vasprintf(&made, pattern, values);
    if (size < 0)
        die("out of memory");
    text_add(text, made, (size_t)size);
    free(made);
}

void text_printf(struct text *text, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    text_vprintf(text, pattern, values);
    va_end(values);
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}

struct text text_of(const char *string)
{
    struct text text = {0};
    text_put(&text, string);
    return text;
}

bool text_equal(struct text a, struct text b)
{
    return a.size == b.size && memcmp(text_string(&a), text_string(&b), a.size) == 0;
}

struct text text_plain(struct text text)
{
    struct text plain = {0};
    char *out = make_room(&plain, text.size);
    for (size_t i = starts_with(text_string(&text), BYTE_ORDER_MARK) ? 3 : 0; i < text.size; i++) {
        if (text.data[i] != '\r')
            out[plain.size++] = text.data[i];
        else if (text.data[i + 1] != '\n')
            out[plain.size++] = '\n';
    }
    out[plain.size] = '\0';
    return plain;
}

struct text text_without_nuls(struct text text)
{
    struct text kept = text_of("");
    for (size_t at = 0; at < text.size; at += strlen(text.data + at) + 1)
        text_put(&kept, text.data + at);
    return kept;
}

char *format(const char *pattern, ...)
{
    struct text text = {0};
    va_list values;
    va_start(values, pattern);
    text_vprintf(&text, pattern, values);
    va_end(values);
    return text.data;
}

char *substring(const char *start, size_t size)
{
    struct text text = {0};
    text_add(&text, start, size);
    return text.data;
}

char *trimmed(const char *string)
{
    while (isspace((unsigned char)*string))
        string++;
    size_t size = strlen(string);
    while (size && isspace((unsigned char)string[size - 1]))
        size--;
    return substring(string, size);
}

char *folded(const char *string)
{
    char *lower = trimmed(string);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

char *replaced(const char *string, const char *old, const char *new)
{
    struct text text = {0};
    for (const char *found; (found = strstr(string, old)); string = found + strlen(old)) {
        text_add(&text, string, (size_t)(found - string));
        text_put(&text, new);
    }
    text_put(&text, string);
    return text.data;
}

const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

bool is_word_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool starts_as_script(const char *string)
{
    return starts_with(string, "#!") || starts_with(string, BYTE_ORDER_MARK "#!");
}

bool starts_as_utf16(const char *string)
{
    return starts_with(string, "\xFF\xFE") || starts_with(string, "\xFE\xFF");
}

bool ends_with(const char *string, const char *suffix)
{
    size_t size = strlen(string), tail = strlen(suffix);
    return size >= tail && same(string + size - tail, suffix);
}

bool number_parse(const char *string, double *number)
{
    char *end;
    *number = strtod(string, &end);
    return end != string && !end[strspn(end, " \t\r")] && isfinite(*number) &&
           !strpbrk(string, "xX");
}

double positive_number(const char *string, const char *what)
{
    double number;
    if (!number_parse(string, &number) || number <= 0)
        die("%s must be a number above 0, not \"%s\"", what, string);
    if (number > 1e9)
        die("%s must be at most 1000000000, not \"%s\"", what, string);
    return number;
}
