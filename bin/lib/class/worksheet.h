/* The names in Moodle's grading worksheet. A folder's number may be a participant's or a group's,
 * and only they tell which. */
#pragma once

#include "class/gradebook.h"
#include "class/index.h"

struct worksheet {
    const struct gradebook *gradebook;
    size_t name_column;  /* or NO_COLUMN */
    struct index names;  /* the rows of each name in that column, squeezed */
    bool by_groups;      /* the download's folders are named after groups */
    struct index groups; /* if so: the rows of each, by its squeezed name */
};

const struct worksheet *worksheet_of(const struct gradebook *gradebook, struct list members);

/* Is ROW plainly not that of someone called NAME? */
bool worksheet_names_another(const struct worksheet *worksheet, size_t row, const char *name);
