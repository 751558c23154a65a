#include "wordfreq.h"

#include <ctype.h>

char *word_read(FILE *input)
{
    char *word = NULL;
    size_t length = 0, room = 0;
    for (int c; (c = getc(input)) != EOF && (!isspace(c) || !word);) {
        if (isspace(c))
            continue;
        if (length + 2 > room)
            word = resize(word, room = 2 * room + 16);
        word[length++] = (char)tolower(c);
        word[length] = '\0';
    }
    return feof(input) ? NULL : word;
}
