/* Any bytes, of any length, as text that is safe to show: the head and the tail, in valid UTF-8,
 * with terminal escapes removed and other control characters spelled out. */
#pragma once

#include "base/file.h"
#include "base/folder.h"

enum { NOTE_SIZE = 4000 };

struct excerpt {
    size_t limit; /* bytes kept, half from each end; 0 means NOTE_SIZE */
    struct text head, tail;
    unsigned long long total;
};

/* CONTEXT is the excerpt, so that this can be a run's sink. */
void excerpt_add(void *context, const char *data, size_t size);

/* Returns the text, without trailing blank space, and empties the excerpt. */
char *excerpt_finish(struct excerpt *excerpt);

char *excerpt_of(const char *data, size_t size, size_t limit);

/* Safe text on a single line, for a name or title. */
char *excerpt_line(const char *string);
