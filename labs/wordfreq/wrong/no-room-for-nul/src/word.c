#include "wordfreq.h"

#include <ctype.h>

char *word_read(FILE *input)
{
    char *word = NULL;
    size_t length = 0, room = 0;
    for (int c; (c = getc(input)) != EOF && (isalpha(c) || !word);) {
        if (!isalpha(c))
            continue;
        if (length + 1 > room)
            word = resize(word, room = room + 16);
        word[length++] = (char)tolower(c);
        word[length] = '\0';
    }
    return word;
}
