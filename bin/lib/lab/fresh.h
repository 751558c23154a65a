/* Whether a step's record still belongs to the bytes that are there now. */
#pragma once

#include "lab/inputs.h"

enum freshness {
    NO_RECORD = 1, /* or a damaged one */
    OUTDATED,
    WORTH_RETRYING, /* right for these bytes, but an error or cut short by the wall clock */
    CURRENT,
};

/* Everything that the step's score depends on. Its record's "setup" is the digest of this. */
struct text step_key(const struct lab *lab, const struct step *step, const struct inputs *inputs);

/* Each looks once and remembers. The second is outdated too if a step before it is. */
enum freshness step_freshness(const struct lab *lab, struct step *step);
enum freshness step_freshness_with_upstream(const struct lab *lab, struct step *step);
