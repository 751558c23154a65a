#include "class/roster.h"

jv class_file_load(const char *path)
{
    jv json = json_load(path);
    if (jv_number_value(json_need(json, "format", JV_KIND_NUMBER, path)) != CLASS_FORMAT)
        die("%s: this makegrade reads \"format\" %d only; upgrade it", path, CLASS_FORMAT);
    return json;
}

static struct person *person_from_json(jv json)
{
    struct person *person =
        person_new(json_get_text(json, "id", ""), json_get_text(json, "name", ""),
                   json_get_text(json, "email", ""));
    person->number = json_get_text(json, "number", NULL);
    return person;
}

static struct list people_from_json(jv json)
{
    struct list people = {0};
    JSON_EACH (each, json)
        list_add(&people, person_from_json(each));
    return people;
}

static struct member *member_from_json(jv json, const char *path)
{
    struct member *member =
        NEW(struct member, .key = jv_string_value(json_need(json, "key", JV_KIND_STRING, path)),
            .submitted_at = json_get_text(json, "submitted_at", ""),
            .refusal = json_get_text(json, "refusal", NULL), .late = json_get_flag(json, "late"),
            .people = people_from_json(json_get(json, "people")));
    JSON_EACH (each, json_get(json, "attachments"))
        list_add(&member->attachments, NEW(struct attachment, json_get_text(each, "id", ""),
                                           json_get_text(each, "name", "")));
    if (!member->people.count || !*member->key ||
        member->key[strspn(member->key, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        die("%s: the entry \"%s\" is damaged. Split the download again", path,
            excerpt_line(member->key));
    member->sender = json_has(json, "sender") ? person_from_json(json_get(json, "sender"))
                                              : member->people.items[0];
    return member;
}

struct roster roster_read(const char *folder)
{
    const char *path = path_join(folder, "roster.json");
    jv json = class_file_load(path), members = json_need(json, "members", JV_KIND_ARRAY, path);
    struct roster roster = {json_get_text(json, "layout", "plain"),
                            .remarks = json_to_list(json_get(json, "remarks")),
                            .absent = people_from_json(json_get(json, "absent"))};
    JSON_EACH (member, members)
        list_add(&roster.members, member_from_json(member, path));
    return roster;
}

static jv person_to_json(const struct person *person)
{
    return JSON_OBJECT({"id", jv_string(person->id)}, {"name", jv_string(person->name)},
                       {"email", jv_string(person->email)},
                       {"number", ONLY_IF(person->number, jv_string(person->number))});
}

static jv list_to_json(struct list people)
{
    jv json = jv_array();
    FOR_EACH (struct person, person, people)
        json_append(&json, person_to_json(person));
    return json;
}

jv people_to_json(const struct member *member)
{
    return list_to_json(member->people);
}

static jv attachments_to_json(struct list attachments)
{
    jv json = jv_array();
    FOR_EACH (struct attachment, each, attachments)
        json_append(&json,
                    JSON_OBJECT({"id", jv_string(each->id)}, {"name", jv_string(each->name)}));
    return json;
}

static jv member_to_json(const struct member *member)
{
    return JSON_OBJECT(
        {"key", jv_string(member->key)}, {"people", people_to_json(member)},
        {"sender", JSON_OBJECT({"id", jv_string(member->sender->id)},
                               {"name", jv_string(member->sender->name)})},
        {"attachments",
         ONLY_IF(member->attachments.count, attachments_to_json(member->attachments))},
        {"submitted_at", ONLY_IF(*member->submitted_at, jv_string(member->submitted_at))},
        {"late", ONLY_IF(member->late, jv_true())});
}

void roster_write(const struct roster *roster, const char *folder)
{
    jv members = jv_array();
    FOR_EACH (struct member, member, roster->members)
        json_append(&members, member_to_json(member));
    jv json =
        JSON_OBJECT({"format", jv_number(CLASS_FORMAT)}, {"layout", jv_string(roster->layout)},
                    {"members", members}, {"remarks", json_from_list(roster->remarks)},
                    {"absent", ONLY_IF(roster->absent.count, list_to_json(roster->absent))});
    file_replace(path_join(folder, "roster.json"), json_pretty(json), false);
}

char *member_name(const struct member *member)
{
    struct list names = {0};
    FOR_EACH (struct person, person, member->people)
        list_add(&names, *person->name ? person->name : person->id);
    return excerpt_line(list_join(names, ", "));
}
