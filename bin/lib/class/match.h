/* Which row of a gradebook is whose. Ids and addresses decide; a name is never enough. */
#pragma once

#include "class/book.h"
#include "class/gradebook.h"

struct match {
    size_t row;
    const char *problem; /* why there is no row; or NULL */
};

struct matching {
    struct match *matches; /* in the order of the book's grades */
    struct list unclaimed; /* a description of each student's row that nobody fits */
};

/* ID_HEADING names the column that holds the download's ids, or is NULL to go by the layout. Dies
 * if the gradebook has no such column. */
struct matching match_rows(const struct book *book, const struct gradebook *gradebook,
                           const char *id_heading);
