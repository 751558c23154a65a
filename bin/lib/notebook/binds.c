#include "notebook/binds.h"

static size_t word_size(const char *text)
{
    size_t size = 0;
    while (is_word_letter(text[size]) || (text[size] & 0x80))
        size++;
    return size;
}

/* Adds the words of TEXT's first SIZE bytes to the keys of WORDS. */
static void add_words(jv *words, const char *text, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        size_t length = word_size(text + at);
        if (length)
            json_set(words, substring(text + at, length), jv_true());
        at += length;
    }
}

/* The size of the list of names that TEXT starts with, as in "a, (b, c)". */
static size_t targets_size(const char *text)
{
    size_t size = 0;
    bool after_name = false;
    for (;;) {
        size_t length = word_size(text + size);
        if (after_name && (length || text[size] == '(' || text[size] == '['))
            return size;
        if (!length && !(text[size] && strchr(" ,()[]*", text[size])))
            return size;
        after_name = length || (after_name && text[size] != ',');
        size += length ? length : 1;
    }
}

static void add_targets(jv *bound, const char *line)
{
    const char *alias = strstr(line, " as ");
    if (starts_with(line, "for "))
        add_words(bound, line + strlen("for "), targets_size(line + strlen("for ")));
    else if (starts_with(line, "with ") && alias)
        add_words(bound, alias + strlen(" as "), targets_size(alias + strlen(" as ")));
    const char *after = line + targets_size(line);
    size_t sign = strspn(after, "+-*/%@&|^");
    bool is_annotated = *after == ':' && strchr(after, '=') && after == line + word_size(line);
    if (is_annotated || (sign && after[sign] == '='))
        add_words(bound, line, (size_t)(after - line));
    for (size_t size; line[size = targets_size(line)] == '=' && line[size + 1] != '=';) {
        add_words(bound, line, size);
        line += size + 1;
    }
}

static jv spelled_out(jv words, const char *tests)
{
    jv known = jv_object(), names = jv_array();
    add_words(&known, tests, strlen(tests));
    FOR_EACH (char, name, json_keys(words))
        if (json_has(known, name))
            json_append(&names, jv_string(name));
    return names;
}

struct answer_names answer_names(const char *solution, const char *tests)
{
    jv bound = jv_object(), globals = jv_object(), words = jv_object(), imports = jv_array();
    size_t body = SIZE_MAX; /* lines that are indented by more are inside a function or class */
    int open_brackets = 0;
    for (const char *at = solution; *at; at += *at == '\n') {
        size_t indent = strspn(at, " \t");
        const char *line = substring(at + indent, strcspn(at + indent, "#\n"));
        at += strcspn(at, "\n");
        line += starts_with(line, "async ") ? strlen("async ") : 0;
        add_words(&words, line, strlen(line));
        if (starts_with(line, "global "))
            add_words(&globals, line, strlen(line));
        if (*line && open_brackets <= 0 && indent <= body) {
            bool defines = starts_with(line, "def ") || starts_with(line, "class ");
            body = defines ? indent : SIZE_MAX;
            open_brackets = 0;
            if (defines)
                add_words(&bound, strchr(line, ' '), 1 + word_size(strchr(line, ' ') + 1));
            else if (starts_with(line, "import ") || starts_with(line, "from "))
                json_append(&imports, jv_string(line));
            else
                add_targets(&bound, line);
        }
        for (; *line; line++)
            open_brackets += (strchr("([{", *line) != NULL) - (strchr(")]}", *line) != NULL);
    }
    return (struct answer_names){spelled_out(jv_object_merge(bound, jv_copy(globals)), tests),
                                 spelled_out(globals, tests), spelled_out(words, tests), imports};
}
