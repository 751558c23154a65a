#include "checkers/env/answer.h"
#include "checkers/env/values.h"
#include "run/student.h"

enum { LONGEST_NAME = 100 };

static bool is_taken(const struct environment *environment, jv shared, const char *name)
{
    FOR_EACH (char, id, json_keys(shared))
        if (path_within(value_text(value_at(shared, format("%s.output.name", id))), name))
            return true;
    return exists(path_join(environment->folder, name));
}

/* An environment's validation may be lax, so the name is also made harmless and unique here. */
static const char *safe_name(const struct environment *environment, jv shared, const char *id,
                             const char *requested)
{
    const char *fallback = value_text(value_at(shared, format("%s.output.defaultName", id)));
    char *name =
        environment_validate(environment, format("%s.output.name", id), text_of(requested)).data;
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && (at == name || !strchr("._-", *at)))
            *at = '_';
    if (!*name || strlen(name) > LONGEST_NAME)
        name = format("%s", path_inside(fallback) ? fallback : id);
    while (is_taken(environment, shared, name))
        name = format("_%s", name);
    return name;
}

static const char *given_file(struct list given, const char *id)
{
    FOR_EACH (char, each, given)
        if (starts_with(each, format("%s=", id)))
            return each + strlen(id) + 1;
    return NULL;
}

static void read_input(struct answer *answer, const struct environment *environment, jv shared,
                       const char *id, const char *given, const char *work)
{
    jv field = json_get(shared, id);
    const char *fixed = value_text(value_at(field, "output.name")),
               *path = format("%s.output.value", id);
    const char *usual = *fixed ? fixed : value_text(value_at(field, "output.defaultName"));
    const char *file = given ? given : path_inside(usual) ? path_join(work, usual) : NULL;
    if (given && step_facts()->work && !exists(given) && !same(given, "-") &&
        !is_in_steps_work(given))
        file = path_join(work, given);
    if (!*fixed && json_has(field, "output")) {
        list_add(&answer->paths, format("%s.output.name", id));
        value_set(&answer->values, format("%s.output.name", id),
                  jv_string(safe_name(environment, shared, id,
                                      given && !same(given, "-") ? path_base(given) : usual)));
    }
    if (file)
        list_add(&answer->sought, given ? given : usual);
    if (!file || (!is_file(file) && (!given || is_in_steps_work(file))))
        return;
    answer->found = true;
    jv stored = field_encode(field, file_read(file));
    struct text valid = environment_validate(environment, path, text_of(jv_string_value(stored)));
    value_set(&answer->values, path, jv_string(valid.data));
    list_add(&answer->paths, path);
}

struct answer answer_read(const struct environment *environment, jv shared, struct list given,
                          const char *work)
{
    struct answer answer = {jv_object()};
    struct list ids = {0};
    JSON_EACH (input, json_get(environment->json, "inputs"))
        list_add(&ids, json_get_text(input, "id", ""));
    FOR_EACH (char, each, given)
        if (!strchr(each, '=') || !list_has(ids, substring(each, strcspn(each, "="))))
            die("--input %s: expected ID=FILE, where ID is one of: %s", each, list_join(ids, ", "));
    FOR_EACH (char, id, ids)
        read_input(&answer, environment, shared, id, given_file(given, id), work);
    return answer;
}
