/* A makefile in pieces that can be left out one by one. */
#pragma once

#include "base/base.h"

enum statement_kind {
    FRAME,      /* a conditional, an include or a blank line, which always stays */
    ASSIGNMENT, /* with all others to the same variable */
    RULE,
    EXPRESSION, /* such as $(eval ...) */
};

struct statement {
    enum statement_kind kind;
    const char *name; /* the variable's; or else one that only this rule or expression has */
    const char *text; /* whole lines, without comments */
};

struct list statements_of(const struct entry *makefile);

/* The makefile again, without the statements that have these NAMES. */
struct text statements_without(struct list statements, struct list names);

/* Does it spell out a use of VARIABLE? */
bool statement_expands(const struct statement *statement, const char *variable);
