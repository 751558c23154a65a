#include "class/roster.h"

jv class_file_load(const char *path)
{
    jv json = json_load(path);
    if (jv_number_value(json_need(json, "format", JV_KIND_NUMBER, path)) != CLASS_FORMAT)
        die("%s: this makegrade reads \"format\" %d only; upgrade it", path, CLASS_FORMAT);
    return json;
}

static struct member *member_from_json(jv json, const char *path)
{
    struct member *member =
        NEW(struct member, .key = jv_string_value(json_need(json, "key", JV_KIND_STRING, path)),
            .submitted_at = json_get_text(json, "submitted_at", ""),
            .refusal = json_get_text(json, "refusal", NULL));
    JSON_EACH (each, json_get(json, "people"))
        list_add(&member->people,
                 person_new(json_get_text(each, "id", ""), json_get_text(each, "name", ""),
                            json_get_text(each, "email", "")));
    if (!member->people.count || !*member->key ||
        member->key[strspn(member->key, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        die("%s: the entry \"%s\" is damaged. Split the download again", path,
            excerpt_line(member->key));
    return member;
}

struct roster roster_read(const char *folder)
{
    const char *path = path_join(folder, "roster.json");
    jv json = class_file_load(path), members = json_need(json, "members", JV_KIND_ARRAY, path);
    struct roster roster = {json_get_text(json, "layout", "plain"),
                            .remarks = json_to_list(json_get(json, "remarks"))};
    JSON_EACH (member, members)
        list_add(&roster.members, member_from_json(member, path));
    return roster;
}

jv people_to_json(const struct member *member)
{
    jv people = jv_array();
    FOR_EACH (struct person, person, member->people)
        people = jv_array_append(people, JSON_OBJECT({"id", jv_string(person->id)},
                                                     {"name", jv_string(person->name)},
                                                     {"email", jv_string(person->email)}));
    return people;
}

static jv member_to_json(const struct member *member)
{
    return JSON_OBJECT(
        {"key", jv_string(member->key)}, {"people", people_to_json(member)},
        {"submitted_at", ONLY_IF(*member->submitted_at, jv_string(member->submitted_at))},
        {"refusal", ONLY_IF(member->refusal, jv_string(member->refusal))});
}

void roster_write(const struct roster *roster, const char *folder)
{
    jv members = jv_array();
    FOR_EACH (struct member, member, roster->members)
        json_append(&members, member_to_json(member));
    jv json =
        JSON_OBJECT({"format", jv_number(CLASS_FORMAT)}, {"layout", jv_string(roster->layout)},
                    {"members", members}, {"remarks", json_from_list(roster->remarks)});
    file_replace(path_join(folder, "roster.json"), json_pretty(json), false);
}

char *member_name(const struct member *member)
{
    struct list names = {0};
    FOR_EACH (struct person, person, member->people)
        list_add(&names, *person->name ? person->name : person->id);
    return excerpt_line(list_join(names, ", "));
}
