/* What a Kattis problem says of itself in problem.yaml, testdata.yaml and their like. */
#pragma once

#include "checkers/compare/compare.h"

/* The top-level keys that have a value: a string, an array of strings, or an object of strings.
 * Anything deeper is left out. Dies, naming PATH, if CONTENT is not a YAML mapping. */
jv metadata_parse(struct text content, const char *path);

/* The words of a string, or the items of an array. */
struct list metadata_words(jv metadata, const char *key);

/* How Kattis's default validator compares, given FLAGS. Dies, naming WHERE, on an unknown one. */
struct comparison metadata_comparison(struct list flags, const char *where);
