/* Whom a cell of a sheet names: an id, an email or a regrade's KEY, as spreadsheets keep them. */
#pragma once

#include "class/index.h"
#include "class/roster.h"

struct spellings {
    struct list people;  /* a struct meant for each */
    struct index places; /* in PEOPLE */
};

struct meant {
    size_t place; /* of the member, in the roster */
    const struct member *member;
    const struct person *person; /* for a KEY, its first */
};

struct spellings spellings_of(const struct roster *roster);

/* Each struct meant that CELL could be. */
struct list spellings_find(const struct spellings *spellings, const char *cell);
