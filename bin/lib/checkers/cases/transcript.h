/* A dialogue written down, as in NAME.talk. share/doc/cases.md describes the format. */
#pragma once

#include "base/base.h"

#define END_OF_INPUT "^D"

/* What the program prints, and what is then typed. */
struct turn {
    struct text printed; /* its last line, without a line end, is the prompt */
    const char *typed;   /* NULL for the end of input, and in the last turn */
};

/* A list of turns. The last holds what is printed after all input. Dies, naming PATH and the line,
 * if CONTENT is malformed. */
struct list transcript_parse(struct text content, const char *path);

struct text transcript_format(struct list turns);

void transcript_free(struct list *turns);
