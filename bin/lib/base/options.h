/* The command line, --help and --version. */
#pragma once

#include "base/file.h"
#include "base/folder.h"

#define MAKEGRADE_VERSION "0.2.0"

/* Exactly one of FLAG, VALUE and VALUES is set. */
struct option {
    const char *name;
    bool *flag;
    const char **value;
    struct list *values;
};

#define OPTIONS(...) ((struct option[]){__VA_ARGS__, {0}})

struct arguments {
    struct list operands;
    struct list command; /* what follows "--" */
};

/* Every main starts here. It also arranges that a failed write to standard output is a fault. */
struct arguments options_parse(char **argv, const char *help, const struct option *options);

/* The same for a program that runs no command, where "--" only ends the options. */
struct list options_operands(char **argv, const char *help, const struct option *options);

/* Dies with the problem and the usage lines of the help. */
_Noreturn void usage_error(const char *problem);
