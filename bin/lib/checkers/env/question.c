#include "checkers/env/question.h"
#include "checkers/env/score.h"
#include "checkers/env/values.h"
#include "score/points.h"

enum { MOST_CASES = 10000 };

/* Each file gives the field that it is named after: "expected.txt" is the text of `expected`. */
static jv read_plain_files(const struct environment *environment, const char *folder)
{
    const char *more = path_join(folder, "question.json");
    jv settings = is_file(more) ? json_load(more) : jv_object(), sources = jv_object();
    FOR_EACH (char, name, folder_names(folder)) {
        const char *id = substring(name, strcspn(name, ".")), *path = path_join(folder, name);
        if (!is_file(path) || !*id || is_litter(name) || same(path, more) || same(id, "README"))
            continue;
        if (!json_has(environment->fields, id) && !same(id, "weight") && !same(id, "method"))
            die("%s is named after none of the fields of %s: %s, weight, method", path,
                environment->label, list_join(json_keys(environment->fields), ", "));
        if (json_has(sources, id))
            die("%s and %s both give the field %s. Keep one; each case has a folder of its own",
                json_get_text(sources, id, ""), path, id);
        json_set_text(&sources, id, path);
        struct text text = file_read_typed(path);
        if (json_has(json_get(environment->fields, id), "output"))
            value_set(&settings, format("%s.output.value", id),
                      field_encode(json_get(environment->fields, id), text));
        else
            value_set(&settings, format("%s.value", same(id, "method") ? "testCasesMethod" : id),
                      jv_string(trimmed(text.data)));
    }
    return settings;
}

static jv read_folder(const struct environment *environment, const char *folder)
{
    jv question = read_plain_files(environment, folder);
    struct list names = folder_names(folder);
    int count = 0;
    list_sort_naturally(&names);
    FOR_EACH (char, name, names) {
        if (is_folder(path_join(folder, name)) && !is_litter(name)) {
            jv settings = read_plain_files(environment, path_join(folder, name));
            value_set(&settings, "@name", jv_string(name));
            value_set(&question, format("@%d", count++), settings);
        }
    }
    if (count)
        value_set(&question, "@testcases", jv_number(count));
    return question;
}

/* PHP writes an empty object as []. */
static bool says_nothing(jv setting)
{
    return json_is(setting, JV_KIND_NULL) || json_equal(setting, jv_array());
}

/* A value is replaced whole, or a case's list in an object's form would gain the shared rows. */
static jv overlaid(jv below, jv above)
{
    if (says_nothing(above))
        return below;
    if (!json_is(below, JV_KIND_OBJECT) || !json_is(above, JV_KIND_OBJECT))
        return above;
    jv both = jv_copy(below);
    FOR_EACH (char, key, json_keys(above))
        json_set(&both, key,
                 same(key, "value") && !says_nothing(json_get(above, key))
                     ? json_get(above, key)
                     : overlaid(json_get(below, key), json_get(above, key)));
    return both;
}

/* An unknown type writes no file. If the environment never mentions it, it is a typo such as
 * "stdin", which would cost every answer its input. */
static void check_output_type(const struct environment *environment, jv setting, const char *where)
{
    const char *type = value_text(value_at(setting, "output.type"));
    if (*type && !output_is_file(type) && !*value_text(value_at(setting, "output.nofile")) &&
        !strstr(json_line(environment->json).data, format("\"%s\"", type)))
        die("%s.output.type must be file, std or json, not \"%s\". To write no file, set "
            "output.nofile",
            where, type);
}

/* A string where a field's object belongs is its content, as plain text. */
static jv merged(const struct environment *environment, jv values, jv settings, const char *where)
{
    jv own = jv_object();
    if (!json_is(settings, JV_KIND_OBJECT) && !json_equal(settings, jv_array()))
        die("%s: expected a JSON object", where);
    FOR_EACH (char, key, json_keys(settings)) {
        jv setting = json_get(settings, key), field = json_get(values, key);
        bool known =
            json_is(field, JV_KIND_OBJECT) || same(key, "weight") || same(key, "testCasesMethod");
        if (key[0] == '@' || says_nothing(setting))
            continue;
        if (!known && !strstr(json_line(environment->json).data, format("%%%s", key)))
            say("%s: warning: the environment makes no use of %s", where, key);
        check_output_type(environment, setting, format("%s: %s", where, key));
        if (!known || json_is(setting, JV_KIND_OBJECT))
            json_set(&own, key, setting);
        else if (json_has(field, "output") && json_is(setting, JV_KIND_ARRAY))
            value_set(&own, format("%s.output.value", key), setting);
        else if (json_has(field, "output"))
            value_set(&own, format("%s.output.value", key),
                      field_encode(field, text_of(value_text(setting))));
        else
            value_set(&own, format("%s.value", key), setting);
    }
    return overlaid(values, own);
}

static void check_case(const struct environment *environment, const struct question_case *each,
                       bool graded)
{
    FOR_EACH (char, id, json_keys(environment->fields)) {
        const char *name = value_text(value_at(each->values, format("%s.output.name", id)));
        if (json_has(json_get(each->values, id), "output"))
            json_need(json_get(each->values, id), "output", JV_KIND_OBJECT,
                      format("%s: %s", each->where, id));
        field_content(each->values, id, each->where);
        if (*name && !path_inside(name))
            die("%s: %s.output.name: %s is not a name inside the run's folder", each->where, id,
                name);
    }
    if (graded)
        score_check_model(environment_action(environment, "grade"), each->values, each->where);
}

static struct question_case *read_case(const struct environment *environment,
                                       const struct question *question, jv json, int index)
{
    const char *key = format("@%d", index);
    const char *where = format("%s: %s", question->shared.where, key);
    if (!json_has(json, key))
        die("%s is missing, though @testcases counts it", where);
    const char *name = json_get_text(json_get(json, key), "@name", format("Case %d", index + 1));
    jv values = merged(environment, question->shared.values, json_get(json, key), where);
    const char *weight = value_text(value_at(values, "weight.value"));
    return NEW(struct question_case, name, where, values,
               *weight ? points_number(weight, format("%s.weight.value", where)) : 1);
}

static void read_cases(const struct environment *environment, struct question *question, jv json)
{
    jv action = environment_action(environment, "grade");
    const char *count = value_text(json_get(json, "@testcases")), *where = question->shared.where;
    const char *own = value_text(value_at(question->shared.values, "testCasesMethod.value"));
    double cases = *count ? points_number(count, format("%s: @testcases", where)) : 0, total = 0;
    if (!*count && json_has(json, "@0"))
        die("%s: @testcases is missing; it must say how many cases there are", where);
    if (cases > MOST_CASES || cases != (int)cases)
        die("%s: @testcases must be a whole number, at most %d", where, MOST_CASES);
    question->method = json_text(value_at(action, "testCases.method"), *own ? own : "lowest");
    if (!list_has(LIST("lowest", "highest", "weighted"), question->method))
        die("%s: testCasesMethod.value must be lowest, highest or weighted, not \"%s\"", where,
            own);
    for (int i = 0; i < (int)cases && json_has(action, "testCases"); i++)
        list_add(&question->cases, read_case(environment, question, json, i));
    if (!question->cases.count)
        list_add(&question->cases,
                 NEW(struct question_case, environment->name, where, question->shared.values, 1));
    FOR_EACH (struct question_case, each, question->cases)
        total += each->weight;
    if (total <= 0 && same(question->method, "weighted"))
        die("%s: every case's weight.value is 0, so none could earn the points", where);
}

struct question question_load(const struct environment *environment, const char *path, bool graded)
{
    jv json = !path             ? jv_object()
              : is_folder(path) ? read_folder(environment, path)
                                : json_load(path);
    const char *where = path ? path : environment->label;
    jv values = merged(environment, environment->fields, json, where);
    struct question question = {path ? path_absolute(path) : NULL,
                                {environment->name, where, values, 1}};
    read_cases(environment, &question, json);
    check_case(environment, &question.shared, false);
    FOR_EACH (struct question_case, each, question.cases)
        check_case(environment, each, graded && path);
    return question;
}
