/* What the parts of wordfreq offer each other. */
#ifndef WORDFREQ_H
#define WORDFREQ_H

#include <stddef.h>
#include <stdio.h>

struct entry {
    char *word;
    long count;
};

struct table {
    // BEGIN SOLUTION
    struct entry *slots; /* a free one has no word */
    size_t capacity, used;
    // STUB: int unused; // TODO: replace this with the fields of your hash table.
    // END SOLUTION
};

/* The next word of INPUT in lower case, from malloc; NULL when there are no more. */
char *word_read(FILE *input);

/* Counts WORD once more. The table, which starts as {0}, now owns WORD and will free it. */
void table_add(struct table *table, char *word);

/* An array from malloc of the table's *SIZE entries. The words still belong to the table. */
struct entry *table_entries(const struct table *table, size_t *size);

void table_free(struct table *table);

/* Sorts by falling count, and equal counts alphabetically. */
void rank(struct entry *entries, size_t size);

/* realloc, except that it ends the program when there is no memory left. */
void *resize(void *block, size_t size);

#endif
