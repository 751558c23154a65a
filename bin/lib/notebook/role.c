#include "notebook/role.h"
#include "base/region.h"

struct marker {
    enum cell_role role; /* PLAIN_CELL if the line is none */
    double points;
    const char *title;
};

bool cell_is_scored(const struct cell *cell)
{
    return cell->role == TEST_CELL || cell->role == HAND_CELL || cell->role == TASK_CELL;
}

static struct marker marker_in(const char *line)
{
    const char *words = comment_words(line);
    bool is_test = starts_with(words, "TEST (");
    if (!is_test && !starts_with(words, "BY HAND ("))
        return (struct marker){0};
    char *rest;
    const char *number = strchr(words, '(') + 1;
    double worth = strtod(number, &rest);
    if (rest == number || !(starts_with(rest, " points):") || starts_with(rest, " point):")))
        return (struct marker){0};
    const char *title = trimmed(strchr(rest, ':') + 1);
    if (!*title)
        return (struct marker){0};
    return (struct marker){is_test ? TEST_CELL : HAND_CELL, worth, title};
}

const char *role_marker(const struct cell *cell)
{
    if (strstr(cell->source, " point"))
        FOR_EACH (char, line, list_split(cell->source, "\n"))
            if (marker_in(line).role)
                return line;
    return NULL;
}

const char *role_misfire(const struct cell *cell)
{
    bool found = false;
    FOR_EACH (char, line, list_split(cell->source, "\n")) {
        const char *words = comment_words(line);
        bool is_test = same(cell->type, "code") &&
                       (starts_with(words, "TEST") || starts_with(folded(words), "test ("));
        bool meant = starts_with(words, "BY HAND") ||
                     ((is_test || starts_with(folded(words), "by hand")) &&
                      (strcasestr(words, "point") || strcasestr(words, "pts")));
        if (marker_in(line).role ? found : meant && !cell->grade_id)
            return line;
        found |= marker_in(line).role != PLAIN_CELL;
    }
    return NULL;
}

char *role_slug(const char *title)
{
    enum { LONGEST = 48 };
    struct text slug = text_of("");
    bool apart = false, lossy = false;
    for (const char *at = title; *at; at++) {
        lossy |= (unsigned char)*at > SCHAR_MAX || slug.size >= LONGEST;
        if (is_word_letter(*at) && slug.size < LONGEST)
            text_printf(&slug, "%s%c", apart && slug.size ? "-" : "", *at);
        apart = !is_word_letter(*at);
    }
    if (lossy || !slug.size)
        text_printf(&slug, "%s%.6s", slug.size ? "-" : "", digest_of(text_of(title)));
    return slug.data;
}

static enum cell_role role_in(jv nbgrader)
{
    if (json_get_flag(nbgrader, "task"))
        return TASK_CELL;
    if (json_get_flag(nbgrader, "solution"))
        return json_get_flag(nbgrader, "grade") ? HAND_CELL : ANSWER_CELL;
    if (json_get_flag(nbgrader, "grade"))
        return TEST_CELL;
    return json_get_flag(nbgrader, "locked") ? READ_ONLY_CELL : PLAIN_CELL;
}

void role_read(struct cell *cell)
{
    jv metadata = json_get(cell->json, "metadata"), nbgrader = json_get(metadata, "nbgrader");
    jv ours = json_get(metadata, OUR_METADATA), worth = json_get(nbgrader, "points");
    const char *id = json_get_text(nbgrader, "grade_id", ""), *line = role_marker(cell);
    cell->role = role_in(nbgrader);
    cell->title = cell->grade_id = *id ? id : NULL;
    cell->hides_tests = json_get_flag(ours, "hides_tests");
    if (json_is(worth, JV_KIND_NUMBER))
        cell->points = jv_number_value(worth);
    else if (!number_parse(json_text(worth, ""), &cell->points))
        cell->points = NAN;
    struct marker marker = marker_in(line ? line : "");
    if (!marker.role)
        return;
    cell->role = marker.role;
    cell->points = marker.points;
    cell->title = marker.title;
    if (!cell->grade_id)
        cell->grade_id = folded(role_slug(marker.title));
}

void role_write(const struct cell *cell, jv *metadata)
{
    enum cell_role role = cell->role;
    if (role == PLAIN_CELL)
        return;
    bool is_answer = role == ANSWER_CELL || role == HAND_CELL;
    bool is_graded = role == TEST_CELL || role == HAND_CELL;
    json_set(metadata, "deletable", jv_false());
    if (!is_answer)
        json_set(metadata, "editable", jv_false());
    json_set(
        metadata, "nbgrader",
        JSON_OBJECT({"grade", jv_bool(is_graded)}, {"grade_id", jv_string(cell->grade_id)},
                    {"locked", jv_bool(!is_answer)},
                    {"points", ONLY_IF(is_graded || role == TASK_CELL, jv_number(cell->points))},
                    {"schema_version", jv_number(3)}, {"solution", jv_bool(is_answer)},
                    {"task", jv_bool(role == TASK_CELL)}));
    if (cell->hides_tests)
        json_set(metadata, OUR_METADATA, JSON_OBJECT({"hides_tests", jv_true()}));
}
