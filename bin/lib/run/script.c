#include "run/script.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-."

static bool is_bare_name(const char *word)
{
    return *word && *word != '-' && !word[strspn(word, NAME_LETTERS)];
}

/* The script with everything quoted, and every "&" or "|" of a redirection, made into a plain "?".
 */
static char *without_quoted(const char *script)
{
    char *plain = format("%s", script), quote = 0;
    for (char *at = plain; *at; at++) {
        bool hide = quote || (strchr("&|", *at) && at > plain && strchr("<>", at[-1]));
        if (*at == '\\' && quote != '\'' && at[1]) {
            *at++ = '?';
            hide = true;
        } else if (quote ? *at == quote : *at == '\'' || *at == '"') {
            quote = (char)(quote ? 0 : *at);
            hide = true;
        }
        if (hide)
            *at = '?';
    }
    return plain;
}

static bool is_builtin(const char *word)
{
    struct list builtins = list_words(
        "fi done esac for select function coproc } . alias bg bind break builtin caller cd command "
        "compgen complete continue declare dirs disown echo enable eval exit export false fc fg "
        "getopts hash help history jobs kill let local logout mapfile popd printf pushd pwd read "
        "readarray readonly return set shift shopt source suspend test times trap true type "
        "typeset ulimit umask unalias unset wait");
    return list_has(builtins, word);
}

static const char *name_of(const char *command)
{
    struct list prefixes = list_words("if then else elif while until do ! { exec time env timeout");
    const char *previous = "";
    FOR_EACH (char, word, list_words(command)) {
        bool is_duration = same(previous, "timeout") && *word != '-';
        if (!list_has(prefixes, word) && !strchr(word, '=') && !is_duration)
            return word;
        previous = word;
    }
    return NULL;
}

/* Before its name, which is no tool's. */
static void cut_at_function(char *script)
{
    for (char *at = script; (at = strchr(at, '(')); at++) {
        if (at[1 + strspn(at + 1, " \t")] != ')')
            continue;
        while (at > script && !strchr(";&|\n", at[-1]))
            at--;
        *at = '\0';
        return;
    }
}

struct list script_tools(const char *script)
{
    struct list tools = {0}, clever = LIST("PATH=", "case ", "function ", "<<", "#", "((", "[[",
                                           "command -v", "||");
    char *plain = without_quoted(script);
    FOR_EACH (char, sign, clever)
        if (strstr(plain, sign))
            *strstr(plain, sign) = '\0';
    cut_at_function(plain);
    struct list commands = list_split(plain, ";&|(\n");
    FOR_EACH (char, command, commands) {
        const char *name = name_of(command);
        if (name && list_has(LIST(".", "source", "eval", "alias"), name))
            break; /* any later name may be one that it defines */
        if (name && is_bare_name(name) && !is_builtin(name))
            list_add_new(&tools, name);
    }
    return tools;
}

struct list script_words(const char *script)
{
    const char *separators = " \t\r\n;&|()<>'\"`=,";
    struct list all = list_split(script, separators), words = {0};
    struct list unquoted = list_split(without_quoted(script), separators);
    FOR_EACH (char, word, all)
        if (strpbrk(word, "./") || list_has(unquoted, word))
            list_add(&words, word);
    return words;
}

/* Line by line, so that one odd quote hides little, and with substitutions as commands too. */
static struct list all_commands(const char *script)
{
    struct list lines = list_split(replaced(script, "\"$(", "\n"), "`\n"), commands = {0};
    FOR_EACH (char, line, lines) {
        char *plain = without_quoted(line);
        list_extend(&commands, list_split(substring(plain, strcspn(plain, "#")), ";&|()"));
    }
    return commands;
}

bool script_runs(const char *script, const char *tool)
{
    FOR_EACH (char, command, all_commands(script))
        if (name_of(command) && same(name_of(command), tool))
            return true;
    return false;
}

bool script_sources_only(const char *script, struct list paths)
{
    struct list commands = all_commands(script), known = {0};
    FOR_EACH (char, path, paths)
        list_add(&known, path_base(path));
    FOR_EACH (char, command, commands) {
        const char *name = name_of(command);
        struct list words = list_words(command);
        if (name && list_has(LIST(".", "source", "eval"), name) &&
            !list_has(known, path_base(words.items[words.count - 1])))
            return false;
    }
    return true;
}

/* A checker may log what a student's script printed, so the checker's own text must run it. */
static bool checker_runs(struct list argv, const char *folder, const char *tool)
{
    FOR_EACH (char, word, script_words(list_join(argv, " "))) {
        const char *path = path_join(folder, word);
        if (!path_within(word, "work") && !path_within(word, "given") && is_file(path) &&
            script_runs(file_read(path).data, tool))
            return true;
    }
    return script_runs(list_join(argv, "\n"), tool);
}

struct list script_complaints(const char *log)
{
    struct list names = {0};
    struct list lines = strstr(log, "not found") ? list_split(log, "\n") : names;
    FOR_EACH (char, line, lines) {
        /* "sh: 1: NAME: not found" from dash; "bash: line 1: NAME: command not found" */
        struct list parts = list_split(line, ":");
        if (parts.count >= 3 && !strchr(parts.items[0], ' ') &&
            list_has(LIST(" not found", " command not found"), parts.items[parts.count - 1]) &&
            is_bare_name(trimmed(parts.items[parts.count - 2])))
            list_add_new(&names, trimmed(parts.items[parts.count - 2]));
    }
    return names;
}

const char *script_missing_tool(const char *log, struct list argv, const char *folder)
{
    FOR_EACH (char, tool, script_complaints(log))
        if (!path_find_program(tool, path_search()) && checker_runs(argv, folder, tool))
            return tool;
    return NULL;
}
