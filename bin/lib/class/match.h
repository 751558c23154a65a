/* Which row of a gradebook is whose. Ids and addresses decide; a person's name is never enough. */
#pragma once

#include "class/book.h"
#include "class/gradebook.h"

struct match {
    const struct grade *grade;
    size_t row;
    bool by_group;       /* the row names the grade's group */
    const char *problem; /* why it may not be theirs; or NULL */
};

/* A struct match for each row that is surely somebody's. Reports all the others, on either side.
 * ID_HEADING names the column that holds the book's ids, or is NULL to go by the layout. Dies if
 * the gradebook has no such column, or nobody matches. */
struct list match_rows(const struct book *book, const struct gradebook *gradebook,
                       const char *id_heading);
