#include "platform/gradescope-metadata.h"

static jv assignment_due(const char *due)
{
    return JV_OBJECT(jv_string("due_date"), *due ? jv_string(due) : jv_null());
}

jv metadata_new(const char *submitted_at, const char *due, struct list people,
                struct list personal_dues)
{
    jv metadata = jv_object(), users = jv_array();
    for (size_t i = 0; i < people.count; i++) {
        const struct person *person = people.items[i];
        users = jv_array_append(
            users, JV_OBJECT(jv_string("sid"), jv_string(person->id), jv_string("name"),
                             jv_string(person->name), jv_string("email"), jv_string(person->email),
                             jv_string("assignment"), assignment_due(personal_dues.items[i])));
    }
    if (*submitted_at)
        json_set_text(&metadata, "created_at", submitted_at);
    metadata = jv_object_set(metadata, jv_string("assignment"), assignment_due(due));
    metadata = jv_object_set(metadata, jv_string("previous_submissions"), jv_array());
    return jv_object_set(metadata, jv_string("users"), users);
}
