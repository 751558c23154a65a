/* The page as it is written: share/report/ inlined around inert blocks of JSON. */
#pragma once

#include "base/json.h"

/* Starts the page on standard output if PATH is NULL. PATH itself changes only in page_close. */
void page_open(const char *path);
void page_close(void);

/* VALUE, which it frees, as JSON that cannot end the element around it. */
struct text page_encode(jv value);

/* A block that the page's script finds by KIND, in the order written. */
void page_add(const char *kind, struct text encoded);

/* The same for a value, which it frees. */
void page_add_value(const char *kind, jv value);

char *base64_of(struct text bytes);
