/* A source as the lines that a comparison looks at, in bounded memory. */
#pragma once

#include "base/base.h"

#include <csv.h>

struct comparison {
    bool exact, ignore_case, ignore_space, any_order, contains, regex, fraction, csv, tokens;
    /* With TOKENS, as Kattis compares: only ASCII letters have a case, and only a whole word is a
     * number. If gaps count, each blank or line end is a word too. */
    bool plain_words, gaps_count;
    const char *absolute_option, *relative_option;
    bool numeric;
    double absolute, relative;
};

/* A file, or bytes in memory if there is no PATH. */
struct source {
    const char *path;
    struct text content;
};

/* Starts as {how, source}. */
struct lines {
    const struct comparison *how;
    struct source source;

    struct text line; /* "" after the end */
    long number;
    long line_ends, words_on_line; /* so far, where each word is read as a line */
    bool continues;                /* a very long line comes in pieces, and this is not its last */
    bool ended;
    bool too_long; /* reading stopped at a CSV row that is too long */

    int file;
    char *buffer;
    const char *at, *end;
    bool after_return, row_done;
    struct csv_parser parser;
    size_t cells, empty_cells;
};

void lines_open(struct lines *lines);
bool lines_next(struct lines *lines);
void lines_close(struct lines *lines);
