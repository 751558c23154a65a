/* What grade-unpack found in FROM, kept for the programs that run after it. */
#pragma once

#include "lab/lab.h"
#include "upload/unpack.h"

void receipt_store(const struct lab *lab, const struct unpacked *unpacked);

/* Why the upload as a whole earns nothing, or NULL. */
const char *receipt_refusal(const struct lab *lab);

/* For the top of the results: what was refused, renamed or missing. "" for one's own work. */
char *receipt_message(const struct lab *lab);

/* Does FROM still hold what was unpacked from it? */
bool receipt_is_current(const struct lab *lab);

/* The names that a submission must contain, as they stand in the zip. */
struct list lab_required(const struct lab *lab);
