#include "checkers/env/expand.h"
#include "base/pattern.h"
#include "checkers/env/values.h"

#define HARMLESS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-"

enum { LONGEST_VALUE = 100000 }; /* the kernel passes no argument much longer */

/* The quote that is open at the end of COMMAND, or 0. */
static char open_quote(const char *command)
{
    char quote = 0;
    for (const char *at = command; *at; at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            at++;
        else if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = (char)(quote ? 0 : *at);
    }
    return quote;
}

static void add_as_text(struct text *out, const char *value, struct expansion *expansion)
{
    char quote = open_quote(out->data);
    size_t number = expansion->variables.count;
    list_add(&expansion->variables, format("MG_VALUE_%zu=%s", number, value));
    text_printf(out,
                quote == '"' ? "${MG_VALUE_%zu}"
                : quote      ? "'\"${MG_VALUE_%zu}\"'"
                             : "\"${MG_VALUE_%zu}\"",
                number);
}

/* Quoting protects a value from one shell only, not from a second reading. */
static bool reads_text_as_code(const char *source)
{
    static const char signs[] = "\\b(eval|let|trap|awk|sed)\\s | \\(\\( | \\[\\["
                                "| (?<!echo|grep|cc|wc)\\s-[ce]\\s"
                                "| \\b(ba|da|z)?sh\\s+(-\\w*c\\s|<<)"
                                "| \\|\\s*(\\S*/)?(ba|da|z)?sh\\b";
    size_t start = 0, end;
    return pattern_find(pattern_compile(text_of(signs), PCRE2_EXTENDED, "signs of code"),
                        text_of(source), &start, &end);
}

/* A file's last line end is no part of a value: it would end the command, or fail a condition. */
static const char *without_last_line_end(const char *value)
{
    return substring(value, strlen(value) - ends_with(value, "\n") - ends_with(value, "\r\n"));
}

static bool leaves_the_run(const char *value)
{
    /* A value with a space in it is prose, not a path. */
    return !strpbrk(value, " \n") && (*value == '/' || list_has(list_split(value, "/"), ".."));
}

static void add_value(struct text *out, const char *path, const char *source,
                      struct expansion *expansion)
{
    const char *value = without_last_line_end(value_text(value_at(expansion->values, path)));
    bool theirs = list_has(expansion->students, list_join(list_split(path, "."), "."));
    bool is_base64 = !value[strspn(value, HARMLESS "/=")] && !strchr(value, '.');
    if (theirs && strlen(value) > LONGEST_VALUE)
        expansion->refusal = format("%s is too long to be part of a command", path);
    else if (theirs && leaves_the_run(value))
        expansion->refusal = format("%s cannot name a path outside the run", path);
    else if (!theirs || (*value && (is_base64 || !value[strspn(value, HARMLESS)])))
        text_put(out, value);
    else if (*value && reads_text_as_code(source))
        expansion->refusal = format("%s may hold only letters, digits and _.+- here", path);
    else
        add_as_text(out, value, expansion);
}

static bool is_in_name(char letter)
{
    return letter && strchr(HARMLESS, letter);
}

static bool starts_path(const char *source, const char *at, const char *path)
{
    bool after_option = at - source >= 3 && at[-3] == ' ' && at[-2] == '-'; /* as in -o/tmp/a */
    return starts_with(at, path) && (at == source || !is_in_name(at[-1]) || after_option) &&
           !is_in_name(at[strlen(path)]);
}

/* If AT names copyTo, moves past it and returns the host's folder for it; else NULL. */
static const char *pass_folder(const char *source, const char **at,
                               const struct expansion *expansion)
{
    if (!expansion->home || !starts_path(source, *at, expansion->copy_to))
        return NULL;
    *at += strlen(expansion->copy_to);
    return expansion->home;
}

char *expand_command(const char *source, struct expansion *expansion)
{
    struct text out = text_of("");
    for (const char *at = source, *folder; *at;) {
        if (starts_with(at, "\\%")) {
            text_put(&out, "%");
            at += 2;
        } else if (*at == '%') {
            size_t size = strcspn(++at, " %");
            add_value(&out, substring(at, size), source, expansion);
            at += size;
        } else if ((folder = pass_folder(source, &at, expansion))) {
            /* A variable would not be expanded in a quoted here-document. */
            if (folder[strspn(folder, HARMLESS "/")])
                add_as_text(&out, folder, expansion);
            else
                text_put(&out, folder);
        } else {
            text_add(&out, at++, 1);
        }
    }
    return out.data;
}

struct text expand_script(const char *script, const struct expansion *expansion)
{
    struct text out = text_of("");
    for (const char *at = script; *at;) {
        const char *folder = pass_folder(script, &at, expansion);
        if (folder)
            text_put(&out, folder);
        else
            text_add(&out, at++, 1);
    }
    return out;
}

char *expand_text(const char *source, jv values)
{
    return expand_command(source, &(struct expansion){.values = values});
}
