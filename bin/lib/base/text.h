/* Strings and growing buffers. Running out of memory is a fault, so nothing here returns NULL.
 * The programs are short-lived: they free only what grows with their input. */
#pragma once

#include "base/die.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"
#define DIGITS "0123456789"

/* Bytes, always followed by a NUL once anything was added. Starts as {0}. */
struct text {
    char *data;
    size_t size, room;
};

void *allocate(size_t size); /* zeroed */
void *reallocate(void *old, size_t size);

/* A TYPE on the heap, with these initializers. */
#define NEW(type, ...) ((type *)memcpy(allocate(sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))

void text_add(struct text *text, const char *data, size_t size);
void text_put(struct text *text, const char *string);
void text_printf(struct text *text, const char *pattern, ...) PRINTF_LIKE(2);
const char *text_string(const struct text *text); /* "" when empty */
void text_free(struct text *text);
struct text text_of(const char *string);
bool text_equal(struct text a, struct text b);

/* A copy without a byte-order mark, and with LF line ends. */
struct text text_plain(struct text text);

struct text text_without_nuls(struct text text); /* a copy */

char *format(const char *pattern, ...) PRINTF_LIKE(1);
char *substring(const char *start, size_t size);
char *trimmed(const char *string);
char *folded(const char *string); /* trimmed, and in lower case */
char *replaced(const char *string, const char *old, const char *new);

/* An environment variable, or OTHERWISE if it is unset or empty. */
const char *variable_or(const char *name, const char *otherwise);

bool is_word_letter(char letter); /* a letter, a digit or _ */
bool same(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
bool starts_as_script(const char *string); /* with #!, perhaps after a byte-order mark */
bool starts_as_utf16(const char *string);  /* with its byte-order mark */

/* Reads a whole string as a finite number. */
bool number_parse(const char *string, double *number);

/* The same for a setting or option, which must be above zero; dies naming WHAT. */
double positive_number(const char *string, const char *what);
