/* Taking out what stands between two markers, such as BEGIN SOLUTION and END SOLUTION, which are
 * comments in any style. */
#pragma once

#include "base/text.h"

struct region_kind {
    const char *noun; /* in capitals */
    bool is_answer;   /* it gives way to its STUB: lines, or else to STUB or a TODO comment */
    const char *stub;
    bool in_cell; /* as in nbgrader, a marker need not be a comment, and its noun may run on */
};

#define SOLUTIONS ((struct region_kind){"SOLUTION", .is_answer = true})

struct redaction {
    struct text template;
    struct text removed; /* the source with every other line blank, so line numbers still hold */
    int blocks;
};

/* Dies, naming LABEL and the line, on a marker that is unbalanced, nested or after code. */
struct redaction redact(struct text source, struct region_kind kind, const char *label);

/* What LINE says, if it is a comment; otherwise "". */
const char *comment_words(const char *line);
