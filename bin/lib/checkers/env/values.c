#include "checkers/env/values.h"

#include <sodium.h>

jv value_at(jv values, const char *path)
{
    struct list keys = list_split(path, ".");
    FOR_EACH (char, key, keys)
        values = json_is(values, JV_KIND_ARRAY) && isdigit((unsigned char)*key)
                     ? json_at(values, (int)strtol(key, NULL, 10))
                     : json_get(values, key);
    return keys.count ? values : jv_null();
}

const char *value_text(jv value)
{
    if (json_is(value, JV_KIND_NUMBER))
        return format("%.14g", jv_number_value(value));
    return json_text(value, json_is(value, JV_KIND_TRUE) ? "1" : "");
}

void value_set(jv *values, const char *path, jv value)
{
    const char *key = substring(path, strcspn(path, "."));
    if (!json_is(*values, JV_KIND_OBJECT))
        *values = jv_object();
    if (path[strlen(key)]) {
        jv inner = jv_copy(json_get(*values, key));
        value_set(&inner, path + strlen(key) + 1, value);
        value = inner;
    }
    json_set(values, key, value);
}

bool output_is_file(const char *type)
{
    return list_has(LIST("file", "std", "json"), type);
}

static bool is_plain(jv field)
{
    return same(json_get_text(field, "encode", "base64"), "plain");
}

struct text field_content(jv values, const char *id, const char *where)
{
    jv field = json_get(values, id), value = value_at(field, "output.value");
    if (json_is(value, JV_KIND_NULL))
        value = json_get(field, "default");
    if (json_is(value, JV_KIND_ARRAY) || json_is(value, JV_KIND_OBJECT))
        return json_line(value);
    const char *stored = value_text(value), *end;
    bool is_json =
        same(value_text(value_at(field, "output.type")), "json") && strpbrk(stored, "[{\"");
    if (is_plain(field) || is_json)
        return text_of(stored);
    struct text content = {allocate(strlen(stored) + 1), 0, strlen(stored) + 1};
    if (sodium_base642bin((unsigned char *)content.data, content.room, stored, strlen(stored),
                          " \t\r\n=", &content.size, &end,
                          sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0 ||
        *end)
        die("%s: %s.output.value is not base64. For plain text, write \"%s\": \"the text\"", where,
            id, id);
    return content;
}

jv field_encode(jv field, struct text content)
{
    if (is_plain(field))
        return jv_string_sized(text_string(&content), (int)content.size);
    size_t size = sodium_base64_encoded_len(content.size, sodium_base64_VARIANT_ORIGINAL);
    return jv_string(sodium_bin2base64(allocate(size), size,
                                       (const unsigned char *)text_string(&content), content.size,
                                       sodium_base64_VARIANT_ORIGINAL));
}
