#include "lab/statements.h"

static bool is_continued(const char *line)
{
    size_t size = strlen(line), slashes = 0;
    while (slashes < size && line[size - slashes - 1] == '\\')
        slashes++;
    return slashes % 2;
}

static char *next_line(char **rest)
{
    struct text line = text_of(strsep(rest, "\n"));
    while (*rest && is_continued(line.data))
        text_printf(&line, "\n%s", strsep(rest, "\n"));
    return line.data;
}

/* The first of MARKS that is neither escaped nor inside a $(...); or the end. */
static const char *find_outside(const char *line, const char *marks)
{
    int depth = 0;
    for (; *line && (depth || !strchr(marks, *line)); line++) {
        if (*line == '\\' && line[1])
            line++;
        else if (strchr("({", *line) && (depth || line[-1] == '$'))
            depth++;
        else if (strchr(")}", *line) && depth)
            depth--;
    }
    return line;
}

static struct list words_before_value(const char *line)
{
    return list_split(substring(line, strcspn(line, "=")), " \t+:?!");
}

static bool starts_define(const char *line)
{
    FOR_EACH (char, word, words_before_value(line))
        if (!list_has(LIST("export", "override", "private"), word))
            return same(word, "define");
    return false;
}

static char *with_body(const char *start, char **rest)
{
    struct text text = text_of(start);
    for (int depth = 1; depth && *rest;) {
        const char *line = next_line(rest);
        depth += starts_define(line) - starts_with(trimmed(line), "endef");
        text_printf(&text, "\n%s", line);
    }
    return text.data;
}

static enum statement_kind kind_of(const char *line, struct list words)
{
    struct list frames = list_words("ifeq ifneq ifdef ifndef else endif include -include sinclude");
    const char *mark = find_outside(format(" %s", line) + 1, ":=");
    if (!words.count || list_has(frames, substring(words.items[0], strcspn(words.items[0], "("))))
        return FRAME;
    if (mark[strspn(mark, ":")] == '=' || starts_define(line) ||
        (words.count == 2 && same(words.items[0], "export")))
        return ASSIGNMENT;
    return *mark ? RULE : EXPRESSION;
}

struct list statements_of(const struct entry *makefile)
{
    struct list statements = {0};
    const char *rule = NULL;
    for (char *rest = text_plain(makefile->content).data; rest && *rest;) {
        const char *line = format(" %s", next_line(&rest)) + 1;
        if (rule && *line == '\t') {
            list_add(&statements, NEW(struct statement, RULE, rule, line));
            continue;
        }
        /* After a rule's semicolon, a # is the shell's. */
        bool has_recipe =
            kind_of(line, words_before_value(line)) == RULE && *find_outside(line, ";#") == ';';
        const char *end = has_recipe ? line + strlen(line) : find_outside(line, "#");
        const char *code = substring(line, (size_t)(end - line));
        struct list words = words_before_value(code);
        enum statement_kind kind = kind_of(code, words);
        const char *name = kind == ASSIGNMENT ? words.items[words.count - 1]
                                              : format("%s %zu", makefile->name, statements.count);
        rule = kind == FRAME ? rule : kind == RULE ? name : NULL;
        if (words.count || !*end)
            list_add(&statements, NEW(struct statement, kind, name,
                                      starts_define(code) ? with_body(code, &rest) : code));
    }
    return statements;
}

bool statement_expands(const struct statement *statement, const char *variable)
{
    if (strlen(variable) == 1 && strstr(statement->text, format("$%s", variable)))
        return true;
    FOR_EACH (char, opener, LIST("$(", "${", "$(call ", "${call ", "$(value ", "${value ")) {
        const char *use = format("%s%s", opener, variable);
        for (const char *at = statement->text; (at = strstr(at, use)); at++)
            if (strchr(")}:, ", at[strlen(use)]))
                return true;
    }
    return false;
}

struct text statements_without(struct list statements, struct list names)
{
    struct text text = text_of("");
    FOR_EACH (struct statement, statement, statements)
        if (!list_has(names, statement->name))
            text_printf(&text, "%s\n", statement->text);
    return text;
}
