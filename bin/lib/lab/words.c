#include "lab/words.h"

#define ENDS_COMMAND ";&|()`\n"
#define SEPARATORS " \t\r<>'\"=," ENDS_COMMAND

enum { LONGEST_NAME = 64 };

struct list command_words(const char *command)
{
    struct list words = {0};
    struct word next = {0};
    char quote = 0, before = ' ';
    for (const char *at = command; *at; before = at[-1]) {
        size_t size = strcspn(at, SEPARATORS);
        if (size) {
            next.text = substring(at, size);
            next.alone = !quote && !strchr("=,", before) && at[size] != '=';
            list_add(&words, memcpy(allocate(sizeof next), &next, sizeof next));
            next.program = next.program ? next.program : next.text;
            next.handed_on |= same(next.text, "--");
            next.redirection = 0;
        } else if (*at == '\'' || *at == '"') {
            quote = (char)(!quote ? *at : quote == *at ? 0 : quote);
        } else if (*at == '<' || *at == '>') {
            next.redirection = (char)(before == *at ? 0 : *at);
        } else if (!quote && strchr(ENDS_COMMAND, *at) && before != '>') {
            next = (struct word){0};
        }
        at += size ? size : 1;
    }
    return words;
}

void names_collect(jv *names, struct text text, const char *also)
{
    for (size_t start = 0, end = 0; start < text.size; start = ++end) {
        while (end < text.size && text.data[end] &&
               (isalnum((unsigned char)text.data[end]) || strchr(also, text.data[end])))
            end++;
        if (end > start && end - start <= LONGEST_NAME)
            *names = jv_object_set(*names, jv_string_sized(text.data + start, (int)(end - start)),
                                   jv_true());
    }
}
