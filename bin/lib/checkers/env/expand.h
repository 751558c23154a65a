/* % values: "%a.b.c" runs to the next space or %, and "\%" is a percent sign. */
#pragma once

#include "base/base.h"

/* For a condition's operand. */
char *expand_text(const char *source, jv values);

struct expansion {
    jv values;
    struct list students;       /* the paths of the values that a student chose */
    const char *copy_to, *home; /* a path in the command, and what it stands for here; or NULL */

    struct list variables; /* NAME=VALUE, which the command needs in its environment */
    const char *refusal;   /* why a student's value cannot be used safely */
};

/* For bash. A student's value goes in through a variable, and so stays text. */
char *expand_command(const char *source, struct expansion *expansion);

/* One of the environment's own scripts has no % values, but may name copyTo. */
struct text expand_script(const char *script, const struct expansion *expansion);
