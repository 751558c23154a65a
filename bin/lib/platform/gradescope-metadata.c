#include "platform/gradescope-metadata.h"

static jv assignment_due(const char *due)
{
    return JSON_OBJECT({"due_date", *due ? jv_string(due) : jv_null()});
}

jv metadata_new(const char *submitted_at, const char *due, struct list people,
                struct list personal_dues)
{
    jv users = jv_array();
    for (size_t i = 0; i < people.count; i++) {
        const struct person *person = people.items[i];
        jv user = JSON_OBJECT({"sid", jv_string(person->id)}, {"name", jv_string(person->name)},
                              {"email", jv_string(person->email)},
                              {"assignment", assignment_due(personal_dues.items[i])});
        users = jv_array_append(users, user);
    }
    return JSON_OBJECT({"created_at", ONLY_IF(*submitted_at, jv_string(submitted_at))},
                       {"assignment", assignment_due(due)}, {"previous_submissions", jv_array()},
                       {"users", users});
}

struct list metadata_dues(jv metadata)
{
    const char *common = json_get_text(json_get(metadata, "assignment"), "due_date", "");
    struct list dues = {0};
    JSON_EACH (user, json_get(metadata, "users"))
        list_add(&dues, json_get_text(json_get(user, "assignment"), "due_date", common));
    return dues;
}
