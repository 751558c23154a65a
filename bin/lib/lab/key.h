/* Keys: how make learns that a product is out of date. eval/NAME.key holds the digests of what the
 * product was made from, is older than any product, and exists only while those digests hold. */
#pragma once

#include "lab/lab.h"

/* A step's key has the step's name, which cannot start with a dot. */
#define RESULTS_KEY ".results"
#define ZIP_KEY ".zip"

#define ZIP_PATH "submission/submission.zip"

/* A key's text starts with makegrade's version. PATH need not exist. */
struct text key_begin(void);
void key_add_file(struct text *key, const char *label, const char *path);

bool key_exists(const struct lab *lab, const char *name);
bool key_holds(const struct lab *lab, const char *name, struct text key);
void key_write(const struct lab *lab, const char *name, struct text key);
void key_remove(const struct lab *lab, const char *name);

/* Dates it back, in case a copy or a checkout has made it newer than its product. */
void key_keep(const struct lab *lab, const char *name);

/* Waits until no other make is changing the student's files, the results or the zip. */
void submission_lock(const struct lab *lab);

/* Removes the results and the zip with their keys, so that a build that stops leaves neither. */
void submission_remove(const struct lab *lab);
