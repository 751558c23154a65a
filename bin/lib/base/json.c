#include "base/json.h"

static const char *failure(jv invalid)
{
    return jv_string_value(jv_invalid_get_msg(invalid));
}

/* An empty object is two bytes of text, but takes hundreds of bytes of memory once parsed. */
#define TOO_MANY "it holds more than 300000 objects and arrays"
static bool has_too_many_parts(const char *data, size_t size)
{
    enum { MOST_PARTS = 300000 };
    size_t parts = 0;
    bool quoted = false;
    for (size_t i = 0; size > MOST_PARTS && i < size; i++) {
        parts += !quoted && (data[i] == '{' || data[i] == '[');
        quoted ^= data[i] == '"';
        i += quoted && data[i] == '\\';
    }
    return parts > MOST_PARTS;
}

bool json_parse(const char *data, size_t size, jv *value, const char **error)
{
    if (has_too_many_parts(data, size)) {
        *error = TOO_MANY;
        return false;
    }
    /* jv_parse would quote the whole input in its message. */
    struct jv_parser *parser = jv_parser_new(0);
    jv_parser_set_buf(parser, data, (int)size, 0);
    *value = jv_parser_next(parser);
    jv last = jv_is_valid(*value) ? jv_parser_next(parser) : *value;
    jv_parser_free(parser);
    if (jv_is_valid(last))
        *error = "there is more than one JSON value";
    else if (jv_invalid_has_msg(jv_copy(last)))
        *error = failure(last);
    else
        *error = jv_is_valid(*value) ? NULL : "there is no JSON value";
    return !*error;
}

jv json_load_all(const char *path)
{
    struct text text = file_read(path);
    if (has_too_many_parts(text.data, text.size))
        die("%s is refused: " TOO_MANY, file_label(path));
    struct jv_parser *parser = jv_parser_new(0);
    jv values = jv_array(), value;
    jv_parser_set_buf(parser, text.data, (int)text.size, 0);
    while (jv_is_valid(value = jv_parser_next(parser)))
        values = jv_array_append(values, value);
    if (jv_invalid_has_msg(jv_copy(value)))
        die("%s is not valid JSON: %s", file_label(path), failure(value));
    if (json_count(values) == 0)
        die("%s is empty: JSON was expected at line 1", file_label(path));
    jv_parser_free(parser);
    text_free(&text);
    return values;
}

const char *json_place(const char *path, jv values, int number)
{
    const char *label = file_label(path);
    return json_count(values) > 1 ? format("%s: JSON value %d", label, number) : label;
}

jv json_load(const char *path)
{
    jv values = json_load_all(path);
    if (json_count(values) > 1)
        die("%s holds more than one JSON value", file_label(path));
    return jv_array_get(values, 0);
}

bool json_is(jv value, jv_kind kind)
{
    return jv_get_kind(value) == kind;
}

bool json_equal(jv a, jv b)
{
    return jv_equal(jv_copy(a), jv_copy(b));
}

int json_count(jv value)
{
    if (json_is(value, JV_KIND_OBJECT))
        return jv_object_length(jv_copy(value));
    return json_is(value, JV_KIND_ARRAY) ? jv_array_length(jv_copy(value)) : 0;
}

/* The container still holds a reference, so the value outlives ours. */
static jv borrowed(jv member)
{
    bool valid = jv_is_valid(member);
    jv_free(member);
    return valid ? member : jv_null();
}

jv json_get(jv object, const char *key)
{
    if (!json_is(object, JV_KIND_OBJECT))
        return jv_null();
    return borrowed(jv_object_get(jv_copy(object), jv_string(key)));
}

jv json_at(jv array, int index)
{
    if (!json_is(array, JV_KIND_ARRAY))
        return jv_null();
    return borrowed(jv_array_get(jv_copy(array), index));
}

bool json_next(jv array, jv *at, jv *item)
{
    int index = (int)jv_number_value(*at);
    *item = json_at(array, index);
    *at = jv_number(index + 1);
    return json_is(array, JV_KIND_ARRAY) && index < json_count(array);
}

bool json_has(jv object, const char *key)
{
    return !json_is(json_get(object, key), JV_KIND_NULL);
}

const char *json_text(jv value, const char *otherwise)
{
    return json_is(value, JV_KIND_STRING) ? jv_string_value(value) : otherwise;
}

const char *json_get_text(jv object, const char *key, const char *otherwise)
{
    return json_text(json_get(object, key), otherwise);
}

bool json_get_flag(jv object, const char *key)
{
    return json_is(json_get(object, key), JV_KIND_TRUE);
}

struct list json_keys(jv object)
{
    if (!json_is(object, JV_KIND_OBJECT))
        return (struct list){0};
    return json_to_list(jv_keys(jv_copy(object)));
}

struct list json_to_list(jv strings)
{
    struct list list = {0};
    JSON_EACH (string, strings)
        if (json_is(string, JV_KIND_STRING))
            list_add(&list, jv_string_value(string));
    return list;
}

jv json_from_list(struct list strings)
{
    jv array = jv_array();
    FOR_EACH (char, string, strings)
        array = jv_array_append(array, jv_string(string));
    return array;
}

jv json_need(jv object, const char *key, jv_kind kind, const char *where)
{
    if (!json_is(object, JV_KIND_OBJECT))
        die("%s: expected a JSON object, found %s", where, jv_kind_name(jv_get_kind(object)));
    jv member = json_get(object, key);
    if (!json_has(object, key))
        die("%s: \"%s\" is missing", where, key);
    if (!json_is(member, kind))
        die("%s: \"%s\" must be of type %s, not %s", where, key, jv_kind_name(kind),
            jv_kind_name(jv_get_kind(member)));
    return member;
}

void json_set(jv *object, const char *key, jv value)
{
    *object = jv_object_set(*object, jv_string(key), jv_copy(value));
}

void json_set_text(jv *object, const char *key, const char *text)
{
    *object = jv_object_set(*object, jv_string(key), jv_string(text));
}

void json_append(jv *array, jv value)
{
    *array = jv_array_append(*array, jv_copy(value));
}

static struct text dump(jv value, int flags)
{
    struct text text = {0};
    jv dumped = jv_dump_string(jv_copy(value), flags);
    text_printf(&text, "%s\n", jv_string_value(dumped));
    jv_free(dumped);
    return text;
}

struct text json_pretty(jv value)
{
    return dump(value, JV_PRINT_PRETTY | JV_PRINT_SPACE1);
}

struct text json_line(jv value)
{
    return dump(value, 0);
}

jv json_object_of(const struct json_member *member)
{
    jv object = jv_object();
    for (; member->key; member++)
        if (jv_is_valid(member->value))
            object = jv_object_set(object, jv_string(member->key), member->value);
    return object;
}
