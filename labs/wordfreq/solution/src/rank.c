#include "wordfreq.h"

#include <stdlib.h>
#include <string.h>

static int compare_entries(const void *first, const void *second)
{
    // BEGIN SOLUTION
    const struct entry *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->word, b->word);
    // STUB: return 0; // TODO: negative if FIRST comes first, positive if SECOND does.
    // END SOLUTION
}

void rank(struct entry *entries, size_t size)
{
    if (size > 0)
        qsort(entries, size, sizeof *entries, compare_entries);
}
