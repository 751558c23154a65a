/* The words of a step's command, with what shows whether one may be a file's name. */
#pragma once

#include "base/base.h"

struct word {
    const char *text;
    const char *program; /* the first word of its command; NULL for that word itself */
    bool alone;          /* not in quotes, and not part of --option=VALUE or of A,B */
    bool handed_on;      /* after a "--" */
    char redirection;    /* '<' or '>' if it follows just that; or 0 */
};

struct list command_words(const char *command);

/* Adds to the keys of NAMES each run of letters, digits and the characters in ALSO. */
void names_collect(jv *names, struct text text, const char *also);
