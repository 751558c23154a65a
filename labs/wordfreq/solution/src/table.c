#include "wordfreq.h"

#include <stdlib.h>
#include <string.h>

// BEGIN SOLUTION
static size_t hash(const char *word)
{
    size_t sum = 2166136261u;
    while (*word)
        sum = (sum ^ (unsigned char)*word++) * 16777619u;
    return sum;
}

/* Where WORD is, or else where it belongs. */
static struct entry *slot_for(const struct table *table, const char *word)
{
    size_t at = hash(word) % table->capacity;
    while (table->slots[at].word && strcmp(table->slots[at].word, word) != 0)
        at = (at + 1) % table->capacity;
    return &table->slots[at];
}

static void grow(struct table *table)
{
    struct table old = *table;
    table->capacity = 2 * old.capacity + 7;
    table->slots = resize(NULL, table->capacity * sizeof *table->slots);
    memset(table->slots, 0, table->capacity * sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].word)
            *slot_for(table, old.slots[i].word) = old.slots[i];
    free(old.slots);
}
// STUB: // TODO: a hash function, and any other helpers.
// END SOLUTION

void table_add(struct table *table, char *word)
{
    // BEGIN SOLUTION
    if (2 * table->used >= table->capacity)
        grow(table);
    struct entry *slot = slot_for(table, word);
    if (slot->count++) {
        free(word);
    } else {
        slot->word = word;
        table->used++;
    }
    // END SOLUTION
}

struct entry *table_entries(const struct table *table, size_t *size)
{
    *size = 0;
    // BEGIN SOLUTION
    struct entry *entries = resize(NULL, (table->used + 1) * sizeof *entries);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].word)
            entries[(*size)++] = table->slots[i];
    return entries;
    // STUB: return NULL; // TODO
    // END SOLUTION
}

void table_free(struct table *table)
{
    // BEGIN SOLUTION
    for (size_t i = 0; i < table->capacity; i++)
        free(table->slots[i].word);
    free(table->slots);
    // END SOLUTION
}
