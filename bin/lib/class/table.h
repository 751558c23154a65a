/* A whole CSV file, as people save them. */
#pragma once

#include "base/list.h"

struct table {
    struct list rows; /* each a struct list of cells */
    char delimiter;
};

/* Empty rows are kept, as rows without cells, so that a row's place is its line in a spreadsheet.
 * Dies, with the row, if a quote is never closed. */
struct table table_read(const char *path);

const char *table_cell(const struct list *row, size_t column); /* "" past its end */
