/* A source as the lines that a comparison looks at, in bounded memory. */
#pragma once

#include "checkers/compare/comparison.h"

#include <csv.h>

/* Starts as {how, source}. */
struct lines {
    const struct comparison *how;
    struct source source;

    struct text line; /* "" after the end */
    long number;
    bool continues; /* a very long line comes in pieces, and this is not its last */
    bool ended;
    bool too_long; /* a CSV row was, and reading stopped there */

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
