/* Is an output the expected one, and where does it first differ? The rules are in cases.md. */
#pragma once

#include "checkers/compare/lines.h"

/* clang-format off */
#define COMPARISON_OPTIONS(how) \
    {"--exact", .flag = &(how).exact}, \
    {"--ignore-case", .flag = &(how).ignore_case}, \
    {"--ignore-space", .flag = &(how).ignore_space}, \
    {"--tokens", .flag = &(how).tokens}, \
    {"--abs", .value = &(how).absolute_option}, \
    {"--rel", .value = &(how).relative_option}, \
    {"--any-order", .flag = &(how).any_order}, \
    {"--contains", .flag = &(how).contains}, \
    {"--regex", .flag = &(how).regex}, \
    {"--csv", .flag = &(how).csv}, \
    {"--fraction", .flag = &(how).fraction}

#define COMPARISON_HELP \
    "  --exact          every byte counts\n" \
    "  --ignore-case    letter case does not count\n" \
    "  --ignore-space   nor do empty lines, indentation and the width of a gap\n" \
    "  --tokens         compare word by word, however the words fall on lines\n" \
    "  --abs TOL        numbers may differ by this much\n" \
    "  --rel TOL        numbers may differ by this fraction of the expected one\n" \
    "  --any-order      the lines may come in any order\n" \
    "  --contains       the expected lines need only occur, in order, among other text\n" \
    "  --regex          each expected line is a regular expression\n" \
    "  --csv            compare CSV rows, cell by cell\n"
/* clang-format on */

/* Does any option say how to compare? --fraction does not. */
bool comparison_is_given(const struct comparison *how);

/* Once the options are read. Dies on a combination that means nothing. */
void comparison_validate(struct comparison *how);

struct verdict {
    const char *difference; /* NULL if they are the same */
    double fraction;        /* of the lines that match; counted only if the comparison asks */
};

struct verdict compare(const struct comparison *how, struct source expected, struct source actual);
