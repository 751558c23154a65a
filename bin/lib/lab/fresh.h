/* A lab's stored records, and whether each still belongs to the bytes that are there now. */
#pragma once

#include "lab/inputs.h"

enum freshness {
    NO_RECORD, /* or a damaged one */
    OUTDATED,
    WORTH_RETRYING, /* right for these bytes, but an error or cut short by the wall clock */
    CURRENT,
};

/* Each of these looks once, and remembers until step_forget. */
struct record *step_record(const struct lab *lab, struct step *step); /* or NULL */
struct list step_outputs(const struct lab *lab, struct step *step);   /* as recorded */

/* As recorded too. A bit that the file has gained since does not outdate the record, because some
 * file systems give every file one. */
bool step_output_is_executable(const struct lab *lab, struct step *step, const char *name);
enum freshness step_freshness(const struct lab *lab, struct step *step);

/* The same, but outdated too if a step before it is. */
enum freshness step_freshness_throughout(const struct lab *lab, struct step *step);

void step_forget(struct step *step);

/* An earlier step whose record is an error, so that this one cannot be graded fairly; or NULL. */
const struct step *step_blocker(const struct lab *lab, const struct step *step);

/* A digest of what a score depends on besides its inputs' bytes. */
char *step_setup(const struct lab *lab, const struct step *step, const struct inputs *inputs);

void step_store(const struct lab *lab, const struct record *record);
