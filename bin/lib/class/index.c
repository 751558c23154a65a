#include "class/index.h"
#include "platform/platform.h"

#include <utf8proc.h>

char *id_plain(const char *cell)
{
    char *id = trimmed(replaced(cell, NO_BREAK_SPACE, " "));
    if (starts_with(id, "=\"") && ends_with(id + 2, "\""))
        id = substring(id + 2, strlen(id) - 3);
    return id + (*id == '\'');
}

/* An accented letter has two forms in Unicode, and Macs often store the one that nobody types. */
static char *comparable(const char *id)
{
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)id);
    char *plain = folded(id_plain(composed ? composed : id));
    free(composed);
    return plain;
}

/* What is left of an id that was taken for a number: 0042, 42 and 42.0 all give 42. */
static const char *value_of(const char *id)
{
    const char *start = id + strspn(id, "0"), *end = id + strspn(id, DIGITS);
    if (*end && !same(end, ".0") && !same(end, ",0"))
        return "";
    return *end ? substring(start, (size_t)(end - start)) : start;
}

struct index index_new(void)
{
    return (struct index){jv_object(), jv_object()};
}

size_t index_number(jv found)
{
    return (size_t)jv_number_value(found);
}

static void add_under(jv *object, const char *key, size_t number)
{
    jv numbers = json_get(*object, key);
    int count = json_count(numbers);
    if (!*key || (count && index_number(json_at(numbers, count - 1)) == number))
        return;
    numbers = count ? jv_copy(numbers) : jv_array_sized(1);
    /* So that the array has one holder, and grows in place. */
    json_set(object, key, jv_null());
    json_set(object, key, jv_array_append(numbers, jv_number((double)number)));
}

void index_add(struct index *index, const char *id, size_t number)
{
    const char *plain = comparable(id);
    add_under(&index->by_id, plain, number);
    add_under(&index->by_value, value_of(plain), number);
}

jv index_find_exactly(const struct index *index, const char *id)
{
    return json_get(index->by_id, comparable(id));
}

jv index_find(const struct index *index, const char *id)
{
    jv found = index_find_exactly(index, id);
    return json_count(found) ? found : json_get(index->by_value, value_of(comparable(id)));
}

char *name_squeezed(const char *name)
{
    char *squeezed = comparable(name), *end = squeezed;
    for (const char *at = squeezed; *at; at++)
        if (!isascii((unsigned char)*at) || isalnum((unsigned char)*at))
            *end++ = *at;
    *end = '\0';
    return squeezed;
}

const char *address_in(const char *cell)
{
    return strchr(cell, '@') && !strchr(cell, ' ') ? cell : "";
}

/* Only runs of ASCII letters, since a folder's name may have lost its accents. */
static struct list words_of(const char *name)
{
    char *letters = folded(name);
    for (char *at = letters; *at; at++)
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at : ' ');
    return list_words(letters);
}

bool names_differ(const char *name, const char *cell)
{
    bool any = false;
    FOR_EACH (char, word, words_of(name)) {
        if (word[1] && list_has(words_of(cell), word))
            return false;
        any |= word[1] != '\0';
    }
    return any && *cell;
}
