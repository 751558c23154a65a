/* Someone else's sheet: a Canvas gradebook, a Moodle worksheet, or any table with headings. */
#pragma once

#include "class/table.h"

#define NO_COLUMN SIZE_MAX

struct gradebook {
    const char *label;
    struct table table;
    size_t heading_row;
    const struct list *headings;
    size_t column; /* the one to fill */
};

/* COLUMN is the heading of the one to fill. If it is NULL, that is LAB, or a worksheet's "Grade".
 * Dies unless exactly one column has it. */
struct gradebook gradebook_read(const char *path, const char *column, const char *lab);

/* Letter case, spacing and punctuation aside. NO_COLUMN if there is none; dies if there are two. */
size_t gradebook_find(const struct gradebook *gradebook, const char *heading);

/* Dies with PROBLEM and the headings that there are. */
_Noreturn void gradebook_refuse(const struct gradebook *gradebook, const char *problem);

const char *gradebook_cell(const struct gradebook *gradebook, size_t row, size_t column);

/* '.' or ',', as the sheet's own numbers have it. */
char gradebook_decimal_mark(const struct gradebook *gradebook);

/* What the sheet says that the column is out of; "" if it does not say. */
const char *gradebook_maximum(const struct gradebook *gradebook);
