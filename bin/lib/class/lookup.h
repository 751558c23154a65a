/* Whom a cell of a sheet names: an id, an email or a regrade's KEY, as spreadsheets keep them. */
#pragma once

#include "class/index.h"
#include "class/roster.h"

struct lookup {
    struct list people;  /* a struct submitter for each */
    struct index places; /* in PEOPLE */
};

struct submitter {
    size_t place; /* of the member, in the roster */
    const struct member *member;
    const struct person *person; /* for a KEY, its first */
};

struct lookup lookup_of(const struct roster *roster);

/* Each struct submitter that CELL could be. */
struct list lookup_find(const struct lookup *lookup, const char *cell);
