#include "base/list.h"
#include "base/text.h"

void list_add(struct list *list, const void *item)
{
    /* No capacity is stored: the array doubles whenever the count reaches a power of two. */
    if ((list->count & (list->count - 1)) == 0)
        list->items = reallocate(list->items, (2 * list->count + 2) * sizeof(void *));
    list->items[list->count++] = (void *)item;
    list->items[list->count] = NULL;
}

void list_extend(struct list *list, struct list more)
{
    FOR_EACH (void, item, more)
        list_add(list, item);
}

struct list list_of(const char *const *strings)
{
    struct list list = {0};
    while (*strings)
        list_add(&list, *strings++);
    return list;
}

struct list list_split(const char *string, const char *separators)
{
    struct list parts = {0};
    while (*(string += strspn(string, separators))) {
        size_t size = strcspn(string, separators);
        list_add(&parts, substring(string, size));
        string += size;
    }
    return parts;
}

struct list list_words(const char *string)
{
    return list_split(string, " \t\r\n");
}

char *list_join(struct list list, const char *separator)
{
    struct text joined = text_of("");
    for (size_t i = 0; i < list.count; i++) {
        text_put(&joined, i ? separator : "");
        text_put(&joined, list.items[i]);
    }
    return joined.data;
}

bool list_has(struct list list, const char *string)
{
    FOR_EACH (char, item, list)
        if (same(item, string))
            return true;
    return false;
}

void list_add_new(struct list *list, const char *string)
{
    if (!list_has(*list, string))
        list_add(list, string);
}

void list_sort(struct list list, int (*order)(const void *, const void *))
{
    if (list.count)
        qsort(list.items, list.count, sizeof(void *), order);
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(list_item(a), list_item(b));
}

void list_sort_unique(struct list *list)
{
    size_t kept = 1;
    if (!list->count)
        return;
    list_sort(*list, by_bytes);
    for (size_t i = 1; i < list->count; i++)
        if (!same(list->items[i], list->items[kept - 1]))
            list->items[kept++] = list->items[i];
    list->items[list->count = kept] = NULL;
}

static int naturally(const void *first, const void *second)
{
    const char *a = list_item(first), *b = list_item(second);
    while (*a && *b) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            size_t size = strspn(a, DIGITS), other = strspn(b, DIGITS);
            int order = size != other ? (size < other ? -1 : 1) : strncmp(a, b, size);
            if (order)
                return order;
            a += size;
            b += size;
        } else if (*a == *b) {
            a++;
            b++;
        } else {
            break;
        }
    }
    return *a != *b ? (unsigned char)*a - (unsigned char)*b
                    : strcmp(list_item(first), list_item(second));
}

void list_sort_naturally(struct list *list)
{
    list_sort(*list, naturally);
}

void list_free(struct list *list)
{
    FOR_EACH (char, item, *list)
        free(item);
    free(list->items);
    *list = (struct list){0};
}
