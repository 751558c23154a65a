/* A whole CSV file, as people save them. */
#pragma once

#include "base/base.h"

struct table {
    struct list rows; /* each a struct list of cells */
    char delimiter;
    struct text saved; /* the file's own bytes */
    char *cells;       /* the unquoted cells, each at the offset that it has in SAVED */
    struct list ends;  /* of the rows, in SAVED */
};

/* Empty rows are kept, as rows without cells, so that a row's place is its line in a spreadsheet.
 * Dies, with the row, if a quote is never closed. */
struct table table_read(const char *path);

const char *table_cell(const struct list *row, size_t column); /* "" past its end */

/* For each row, the line on which it starts. A cell may take several. */
size_t *table_lines(const struct table *table);

/* The file with CELLS, one for each row, in COLUMN. NULL keeps a cell, and no other byte changes.
 */
struct text table_with_column(const struct table *table, size_t column, const char **cells);

/* Replaces PATH whole, or writes to standard output for "-". */
void table_write(const char *path, struct text sheet);
