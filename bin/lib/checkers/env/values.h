/* The tree of values that an environment's fields, a question and an answer make together. */
#pragma once

#include "base/base.h"

/* PATH is "a.b.c". Null if there is nothing there. */
jv value_at(jv values, const char *path);

/* As PHP would print it: "" for anything but text, a number or true. */
const char *value_text(jv value);

void value_set(jv *values, const char *path, jv value);

/* Is a field with this output.type written to a file? */
bool output_is_file(const char *type);

/* The content of the field ID, or its default, decoded. Dies, naming WHERE, if it is not base64. */
struct text field_content(jv values, const char *id, const char *where);

/* CONTENT as FIELD stores it. */
jv field_encode(jv field, struct text content);
