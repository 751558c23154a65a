#include "score/check.h"

struct check *check_new(const char *name, points score, points max_score, const char *note)
{
    return NEW(struct check, name, note, score, max_score, max_score ? score == max_score : !*note);
}

jv check_to_json(const struct check *check)
{
    return JSON_OBJECT(
        {"name", jv_string(check->name)}, {"score", points_json(check->score)},
        {"max_score", points_json(check->max_score)},
        {"passed", ONLY_IF(check->max_score == 0, jv_bool(check->passed))},
        {"note",
         ONLY_IF((!check->passed || check->own_row) && *check->note, jv_string(check->note))},
        {"visibility", ONLY_IF(check->own_row, jv_string(visibility_name(check->visibility)))},
        {"number", ONLY_IF(check->number, jv_string(check->number))},
        {"tags", ONLY_IF(check->tags.count, json_from_list(check->tags))});
}

const char *check_read_row(struct check *check, jv json)
{
    check->own_row = json_has(json, "visibility");
    if (check->own_row &&
        !visibility_find(json_get_text(json, "visibility", ""), &check->visibility))
        return "\"visibility\" must be " VISIBILITIES;
    if (json_has(json, "number") && !json_is(json_get(json, "number"), JV_KIND_STRING))
        return "\"number\" must be text, such as \"1.2\"";
    if (json_has(json, "tags") && !json_is(json_get(json, "tags"), JV_KIND_ARRAY))
        return "\"tags\" must be a list";
    if (json_has(json, "number"))
        check->number = excerpt_line(json_get_text(json, "number", ""));
    JSON_EACH (tag, json_get(json, "tags"))
        list_add(&check->tags, excerpt_line(json_text(tag, "")));
    return NULL;
}

struct check *check_from_json(jv json, const char *where)
{
    char *name = excerpt_line(jv_string_value(json_need(json, "name", JV_KIND_STRING, where)));
    struct check *check =
        check_new(name, points_need(json, "score", where), points_need(json, "max_score", where),
                  json_get_text(json, "note", ""));
    if (check->max_score == 0 && json_has(json, "passed"))
        check->passed = json_get_flag(json, "passed");
    const char *problem = check_read_row(check, json);
    if (problem)
        die("%s: %s", where, problem);
    return check;
}

/* Each line is flushed, so that a step that runs out of time keeps the checks it finished. */
void check_print_json(jv json)
{
    struct text line = json_line(json);
    if (fputs(line.data, stdout) < 0 || fflush(stdout) != 0)
        die_errno("cannot write to standard output");
    text_free(&line);
    jv_free(json);
}

void check_print(const char *name, double fraction, double max_score, const char *note)
{
    points whole = points_round(max_score);
    struct check check = {name, note, points_fraction(whole, fraction), whole, fraction >= 1};
    jv json = check_to_json(&check);
    /* The maximum is not rounded, so that grade-check can make three thirds add up. */
    json_set(&json, "max_score", jv_number(max_score));
    if (check.passed)
        json_set(&json, "score", jv_number(max_score));
    check_print_json(json);
}

void check_print_note(const char *note)
{
    check_print_json(JSON_OBJECT({"note", jv_string(note)}));
}
