#include "wordfreq.h"

#include <stdlib.h>
#include <string.h>

/* Right, but slow, and it never frees a word. */
void table_add(struct table *table, char *word)
{
    size_t at = 0;
    while (at < table->used && strcmp(table->slots[at].word, word) != 0)
        at++;
    if (at == table->used) {
        table->slots = resize(table->slots, ++table->used * sizeof *table->slots);
        table->slots[at] = (struct entry){word, 0};
    }
    table->slots[at].count++;
}

struct entry *table_entries(const struct table *table, size_t *size)
{
    *size = table->used;
    return table->slots;
}

void table_free(struct table *table)
{
}
