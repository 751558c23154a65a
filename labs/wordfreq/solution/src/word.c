#include "wordfreq.h"

#include <ctype.h>

char *word_read(FILE *input)
{
    // BEGIN SOLUTION
    char *word = NULL;
    size_t length = 0, room = 0;
    for (int c; (c = getc(input)) != EOF && (isalpha(c) || !word);) {
        if (!isalpha(c))
            continue;
        if (length + 2 > room)
            word = resize(word, room = 2 * room + 16);
        word[length++] = (char)tolower(c);
        word[length] = '\0';
    }
    return word;
    // STUB: return NULL; // TODO: skip to a letter, then collect letters in a growing buffer.
    // END SOLUTION
}
