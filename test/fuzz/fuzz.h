/* What the harnesses share. Each defines `examine`, and states its properties with assert. */
#pragma once

#include "base/text.h"

#include <assert.h>

/* INPUT is the harness's own copy. A call of die counts as a finding, except under `refuses`. */
void examine(struct text input);

/* Does ATTEMPT end in die? */
bool refuses(void (*attempt)(void *), void *context);

/* Removes and returns what stands before the first SEPARATOR, or everything if there is none. */
struct text take_until(struct text *input, const char *separator);

/* The path of a file that holds INPUT, until the next call. */
const char *as_file(struct text input);

/* The same text as Notepad saves it: with a byte-order mark and CRLF. */
struct text as_on_windows(struct text text);

/* Valid UTF-8, with no control character but newline and tab. */
bool is_safe_to_show(const char *string);
