/* A JSON object as one expression: JSON_OBJECT({"name", jv_string(name)}, {"size", size}). */
#pragma once

#include "base/json.h"

struct json_member {
    const char *key;
    jv value;
};

/* Takes the values over. A member whose value is ONLY_IF(false, ...) is left out. */
#define JSON_OBJECT(...) json_object_of((struct json_member[]){__VA_ARGS__, {0}})
#define ONLY_IF(condition, value) ((condition) ? (value) : jv_invalid())

static inline jv json_object_of(const struct json_member *member)
{
    jv object = jv_object();
    for (; member->key; member++)
        if (jv_is_valid(member->value))
            object = jv_object_set(object, jv_string(member->key), member->value);
    return object;
}
