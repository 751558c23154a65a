/* Someone else's sheet: a Canvas gradebook, a Moodle worksheet, or any table with headings. */
#pragma once

#include "class/table.h"

#define NO_COLUMN SIZE_MAX
enum { LAST_HEADING_ROW = 50 };

struct gradebook {
    const char *label;
    struct table table;
    size_t heading_row;
    const struct list *headings;
    size_t column; /* the one to fill */
};

/* COLUMN is the heading of the one to fill. If it is NULL, that is LAB, or in a Moodle worksheet
 * IN_WORKSHEET. Dies unless exactly one column has it. With all three NULL, none is to be filled.
 */
struct gradebook gradebook_read(const char *path, const char *column, const char *lab,
                                const char *in_worksheet);

/* Letter case, spacing and punctuation aside. NO_COLUMN if there is none; dies if there are two. */
size_t gradebook_find(const struct gradebook *gradebook, const char *heading);

/* Dies with PROBLEM and the headings that there are. */
_Noreturn void gradebook_refuse(const struct gradebook *gradebook, const char *problem);

const char *gradebook_cell(const struct gradebook *gradebook, size_t row, size_t column);

typedef const char *id_reader(const char *cell); /* "" if the cell holds no such id */

/* Do most of the cells that are filled in COLUMN? */
bool gradebook_holds(const struct gradebook *gradebook, size_t column, id_reader *read);

/* Moodle's grading worksheet: in English, or in any language for a download FROM_MOODLE. */
bool gradebook_is_worksheet(const struct gradebook *gradebook, bool from_moodle);

/* '.' or ',', as the sheet's own numbers have it. */
char gradebook_decimal_mark(const struct gradebook *gradebook);

/* What the sheet says that the column is out of; "" if it does not say. */
const char *gradebook_maximum(const struct gradebook *gradebook, bool is_worksheet);
