/* A solution's template: what is left when each block between BEGIN SOLUTION and END SOLUTION
 * comments gives way to its STUB: lines, or to a TODO comment. */
#pragma once

#include "base/base.h"

struct redaction {
    struct text template;
    struct text removed; /* the solution with every other line blank, so line numbers still hold */
    int blocks;
};

/* Dies, naming LABEL and the line, on a marker that is unbalanced, nested or after code. */
struct redaction redact(struct text solution, const char *label);
