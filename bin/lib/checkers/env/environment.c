#include "checkers/env/environment.h"
#include "base/pattern.h"

struct list environment_search_path(void)
{
    struct list folders = list_split(variable_or("MAKEGRADE_ENV_PATH", ""), ":");
    list_extend(&folders, LIST(home_path("share/env"), "/var/moodlecode/env"));
    return folders;
}

jv one_or_many(jv holder, const char *key)
{
    jv member = json_get(holder, key);
    if (json_is(member, JV_KIND_ARRAY))
        return member;
    return json_has(holder, key) ? JV_ARRAY(jv_copy(member)) : jv_array();
}

jv environment_action(const struct environment *environment, const char *name)
{
    return json_get(json_get(environment->json, "action"), name);
}

static const char *need_text(jv holder, const char *key, const char *where)
{
    return jv_string_value(json_need(holder, key, JV_KIND_STRING, where));
}

static void need_one_of(jv value, const char *choices, const char *where)
{
    if (!list_has(list_words(choices), json_text(value, "")))
        die("%s: expected one of %s, found %s", where, replaced(choices, " ", ", "),
            trimmed(json_line(value).data));
}

/* Validation rules are written as in PHP: "/pattern/flags". */
static pcre2_code *php_pattern(const char *expression, const char *where)
{
    static const char letters[] = "imsxUDAu", openers[] = "([{<", closers[] = ")]}>";
    static const uint32_t meanings[] = {
        PCRE2_CASELESS, PCRE2_MULTILINE,      PCRE2_DOTALL,   PCRE2_EXTENDED,
        PCRE2_UNGREEDY, PCRE2_DOLLAR_ENDONLY, PCRE2_ANCHORED, 0};
    char opener = expression[0];
    const char *bracket = opener ? strchr(openers, opener) : NULL;
    const char *end =
        opener ? strrchr(expression + 1, bracket ? closers[bracket - openers] : opener) : NULL;
    uint32_t flags = 0;
    if (!end || isalnum((unsigned char)opener) || opener == '\\')
        die("%s: a regular expression stands between delimiters, as in /[^a-z]/", where);
    for (const char *flag = end + 1; *flag; flag++) {
        if (!strchr(letters, *flag))
            die("%s: unknown flag %c after the regular expression", where, *flag);
        flags |= meanings[strchr(letters, *flag) - letters];
    }
    return pattern_compile(text_of(substring(expression + 1, (size_t)(end - expression - 1))),
                           flags, where);
}

/* PCRE2 knows $1 and ${1}; PHP also writes \1, and takes any other $ as itself. */
static struct text replacement_of(const char *php)
{
    struct text text = text_of("");
    for (const char *at = php; *at; at++) {
        bool group = (*at == '$' || *at == '\\') && isdigit((unsigned char)at[1]);
        text_put(&text, group || starts_with(at, "${") ? "$"
                        : *at == '$'                   ? "$$"
                                                       : substring(at, 1));
    }
    return text;
}

/* As preg_replace. A subject on which the search gives up becomes empty. */
static struct text php_replace(const pcre2_code *pattern, struct text subject,
                               const char *replacement)
{
    struct text with = replacement_of(replacement), result = {0};
    uint32_t flags = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH |
                     PCRE2_SUBSTITUTE_UNKNOWN_UNSET | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    int status = PCRE2_ERROR_NOMEMORY;
    /* The first pass only measures. */
    for (result.size = 1; status == PCRE2_ERROR_NOMEMORY;) {
        result.data = reallocate(result.data, result.room = result.size);
        status = pcre2_substitute(pattern, (PCRE2_SPTR)text_string(&subject), subject.size, 0,
                                  flags, NULL, NULL, (PCRE2_SPTR)with.data, with.size,
                                  (PCRE2_UCHAR *)result.data, &result.size);
    }
    return status < 0 ? text_of("") : result;
}

struct text environment_validate(const struct environment *environment, const char *id,
                                 struct text value)
{
    JSON_EACH (rule, json_get(environment->json, "validation"))
        if (same(json_get_text(rule, "id", ""), id))
            value = php_replace(php_pattern(json_get_text(rule, "exp", ""), environment->label),
                                value, json_get_text(rule, "replace", ""));
    return value;
}

static void check_command(jv command, const char *where)
{
    int index = 0;
    if (json_is(command, JV_KIND_STRING))
        return;
    need_text(command, "cmd", where);
    JSON_EACH (stream, one_or_many(command, "output"))
        need_one_of(stream, "output log feedback", format("%s.output", where));
    JSON_EACH (condition, one_or_many(command, "if:and")) {
        const char *place = format("%s.if:and[%d]", where, index++);
        need_one_of(json_get(condition, "operation"), "= !=", format("%s.operation", place));
        if (!json_has(condition, "a") || !json_has(condition, "b"))
            die("%s: a condition needs both \"a\" and \"b\"", place);
    }
}

static void check_scoring(jv action, const char *where)
{
    jv process = json_get(action, "outputProcess"),
       method = json_get(json_get(action, "testCases"), "method");
    if (json_has(action, "outputProcess")) {
        need_one_of(json_get(process, "function"), "resultCompare regexCompare",
                    format("%s.outputProcess.function", where));
        need_text(json_get(process, "params"), "model", format("%s.outputProcess.params", where));
        need_one_of(json_get(json_get(process, "params"), "response"),
                    "_output.output _output.feedback _output.log",
                    format("%s.outputProcess.params.response", where));
    }
    if (json_has(action, "testCases") && !json_equal(json_get(action, "testCases"), jv_array()))
        json_need(action, "testCases", JV_KIND_OBJECT, where);
    if (!json_is(method, JV_KIND_NULL) && !json_is(method, JV_KIND_FALSE))
        need_one_of(method, "lowest highest weighted", format("%s.testCases.method", where));
}

static void check_action(jv action, const char *where)
{
    int index = 0;
    if (json_is(action, JV_KIND_STRING))
        return;
    if (!json_is(action, JV_KIND_OBJECT))
        die("%s: expected a command, or an object of type docker", where);
    need_one_of(json_get(action, "type"), "docker", format("%s.type", where));
    if (!isalnum((unsigned char)*need_text(action, "image", where)))
        die("%s.image: expected the name of an image", where);
    if (json_has(action, "copyTo") && *need_text(action, "copyTo", where) != '/')
        die("%s.copyTo: expected an absolute path", where);
    jv commands = json_need(action, "commands", JV_KIND_ARRAY, where);
    JSON_EACH (name, one_or_many(action, "copy"))
        if (!path_inside(json_text(name, "")))
            die("%s.copy: expected \"*\", or the names of files inside the environment", where);
    JSON_EACH (command, commands)
        check_command(command, format("%s.commands[%d]", where, index++));
    check_scoring(action, where);
}

static jv optional_list(const struct environment *environment, const char *key)
{
    return json_has(environment->json, key)
               ? json_need(environment->json, key, JV_KIND_ARRAY, environment->label)
               : jv_null();
}

static void add_fields(struct environment *environment, const char *key)
{
    int index = 0;
    JSON_EACH (field, optional_list(environment, key)) {
        const char *where = format("%s: %s[%d]", environment->label, key, index++),
                   *id = need_text(field, "id", where);
        if (json_has(environment->fields, id) || !*id || strchr(id, '.'))
            die("%s.id: \"%s\" must be unique, and hold no dot", where, id);
        if (json_has(field, "encode"))
            need_one_of(json_get(field, "encode"), "base64 plain", format("%s.encode", where));
        if (json_has(field, "output"))
            json_need(field, "output", JV_KIND_OBJECT, where);
        json_set(&environment->fields, id, field);
    }
}

static void check_validation(const struct environment *environment)
{
    int index = 0;
    JSON_EACH (rule, optional_list(environment, "validation")) {
        const char *where = format("%s: validation[%d]", environment->label, index++);
        need_text(rule, "id", where);
        if (json_has(rule, "replace"))
            need_text(rule, "replace", where);
        need_one_of(json_get(rule, "type"), "replace", format("%s.type", where));
        php_pattern(need_text(rule, "exp", where), format("%s.exp", where));
    }
}

static const char *find_folder(const char *wanted)
{
    if (same(path_base(wanted), "env.json"))
        return path_folder(wanted);
    if (is_file(path_join(wanted, "env.json")))
        return wanted;
    FOR_EACH (char, folder, environment_search_path())
        if (is_file(format("%s/%s/env.json", folder, wanted)))
            return path_join(folder, wanted);
    die("%s is neither a folder with an env.json nor an id that `grade-env list` shows", wanted);
}

struct environment environment_load(const char *folder_or_id)
{
    struct environment environment = {.folder = find_folder(folder_or_id), .fields = jv_object()};
    environment.label = path_join(environment.folder, "env.json");
    environment.json = json_load(environment.label);
    environment.name =
        json_get_text(environment.json, "name", path_base(path_absolute(environment.folder)));
    json_need(environment.json, "action", JV_KIND_OBJECT, environment.label);
    check_action(environment_action(&environment, "grade"),
                 format("%s: action.grade", environment.label));
    jv test = environment_action(&environment, "test");
    if (!json_is(test, JV_KIND_NULL))
        check_action(test, format("%s: action.test", environment.label));
    add_fields(&environment, "options");
    add_fields(&environment, "inputs");
    check_validation(&environment);
    return environment;
}
