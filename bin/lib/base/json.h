/* All JSON, through libjq. Its own accessors abort on a value of the wrong kind and consume their
 * arguments; these take any kind and only borrow. A borrowed value needs jv_copy before a change.
 */
#pragma once

#include "base/file.h"
#include "base/folder.h"

#include <jv.h>

/* On failure, sets ERROR to the cause and its place. */
bool json_parse(const char *data, size_t size, jv *value, const char **error);

/* Every value in a file, as an array; dies if there is none or one is malformed. */
jv json_load_all(const char *path);
jv json_load(const char *path); /* exactly one */

/* How a message names the NUMBERth, from 1, of the VALUES that a file holds. */
const char *json_place(const char *path, jv values, int number);

bool json_is(jv value, jv_kind kind);
bool json_equal(jv a, jv b);
int json_count(jv value); /* of an array or object; otherwise 0 */

/* A missing member, or a member of something else than an object, is null. */
jv json_get(jv object, const char *key);
jv json_at(jv array, int index);
bool json_has(jv object, const char *key); /* and is not null */
const char *json_text(jv value, const char *otherwise);
const char *json_get_text(jv object, const char *key, const char *otherwise);
bool json_get_flag(jv object, const char *key);
struct list json_keys(jv object); /* sorted */
struct list json_to_list(jv strings);
jv json_from_list(struct list strings);

/* A member that must be of KIND; dies naming WHERE and the key. */
jv json_need(jv object, const char *key, jv_kind kind, const char *where);

void json_set(jv *object, const char *key, jv value);
void json_set_text(jv *object, const char *key, const char *text);
void json_append(jv *array, jv value);

/* With a final newline. */
struct text json_pretty(jv value);
struct text json_line(jv value);

#define JSON_EACH(name, array)                                                                     \
    for (jv name, name##_at = jv_number(0); json_next(array, &name##_at, &name);)
bool json_next(jv array, jv *at, jv *item);

/* An object as one expression, which takes the values over: JSON_OBJECT({"size", size}, ...). A
 * member whose value is ONLY_IF(false, ...) is left out. */
#define JSON_OBJECT(...) json_object_of((struct json_member[]){__VA_ARGS__, {0}})
#define ONLY_IF(condition, value) ((condition) ? (value) : jv_invalid())
struct json_member {
    const char *key;
    jv value;
};
jv json_object_of(const struct json_member *member);
