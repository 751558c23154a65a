/* What was found in FROM, kept for the programs that run after it. */
#pragma once

#include "lab/lab.h"
#include "upload/unpack.h"

/* MISSING are the required names that the upload lacks. */
void receipt_store(const struct lab *lab, const struct unpacked *unpacked, struct list missing);
bool receipt_describes(const struct lab *lab, const struct unpacked *unpacked);

/* Without one, the records may be those of an earlier upload. One's own work needs none. */
bool receipt_exists(const struct lab *lab);
void receipt_remove(const struct lab *lab);

/* Why the upload as a whole earns nothing, or NULL. */
const char *receipt_refusal(const struct lab *lab);

/* For the top of the results: what was refused, renamed or missing. "" for one's own work. */
char *receipt_message(const struct lab *lab);

/* The names that a submission must contain, as they stand in the zip. */
struct list lab_required(const struct lab *lab);
