/* A growing list of pointers, most often strings. Starts as {0}. */
#pragma once

#include "base/libc.h"

/* ITEMS ends with NULL once anything was added, so a list of strings serves as an argv. */
struct list {
    void **items;
    size_t count;
};

#define LIST(...) list_of((const char *const[]){__VA_ARGS__, NULL})

/* LIST is evaluated once, and must not grow during the loop. */
#define FOR_EACH(type, name, list)                                                                 \
    for (type *name##_at = (void *)(list).items, *name; (name = list_item(name##_at));             \
         name##_at = (void *)((void **)name##_at + 1))

static inline void *list_item(const void *at)
{
    return at ? *(void *const *)at : NULL;
}

void list_add(struct list *list, const void *item);
void list_extend(struct list *list, struct list more);

/* For lists of strings. */
struct list list_of(const char *const *strings);
struct list list_split(const char *string, const char *separators); /* no empty parts */
struct list list_words(const char *string);
char *list_join(struct list list, const char *separator);
bool list_has(struct list list, const char *string);
void list_add_new(struct list *list, const char *string);
void list_sort(struct list list, int (*order)(const void *, const void *)); /* as qsort, in place */
void list_sort_unique(struct list *list);
void list_sort_naturally(struct list *list); /* case2 before case10 */
void list_free(struct list *list);           /* the strings too */
