#include "wordfreq.h"

#include <stdlib.h>

void *resize(void *block, size_t size)
{
    block = realloc(block, size);
    if (!block) {
        perror("wordfreq");
        exit(1);
    }
    return block;
}

int main(int argc, char **argv)
{
    char *rest = "";
    long limit = argc > 1 ? strtol(argv[1], &rest, 10) : 10;
    if (limit < 1) {
        fputs("usage: wordfreq [N]\n", stderr);
        return 2;
    }
    struct table table = {0};
    for (char *word; (word = word_read(stdin));)
        table_add(&table, word);
    size_t size;
    struct entry *entries = table_entries(&table, &size);
    rank(entries, size);
    for (size_t i = 0; i < size && i < (size_t)limit; i++)
        printf("%ld %s\n", entries[i].count, entries[i].word);
    free(entries);
    return size == 0;
}
