/* The command line that all of lab.mk's private programs share. */
#pragma once

#include "lab/lab.h"

struct invocation {
    const char *verb;
    struct lab *lab;
    const char *manifest; /* the file that LAB was read from; NULL if it came as settings */
    struct list operands;
    struct list command;       /* what follows "--" */
    bool again, dry_run, live; /* make's -B, -n and V=1 */
};

/* VERB, and then either --manifest FILE or the lab's settings as settings.mk gathers them. */
struct invocation invocation_read(char **argv, const char *help);

/* The verbs that need nothing but the lab. Dies if it is none of them. */
struct verb {
    const char *name;
    void (*act)(const struct lab *lab);
};
#define INVOKE(call, ...) invoke(call, (struct verb[]){__VA_ARGS__, {0}})
int invoke(const struct invocation *invocation, const struct verb *verbs);

/* Is it that verb, with so many operands? */
bool invoked(const struct invocation *invocation, const char *verb, size_t operands);

/* The step that the first operand names. */
struct step *invoked_step(const struct invocation *invocation);
