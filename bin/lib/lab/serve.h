/* The results that the server reports. */
#pragma once

#include "lab/lab.h"

/* RESULTS after the lab's policies, given Gradescope's submission_metadata.json. */
jv lab_apply_policies(const struct lab *lab, jv results, jv metadata);

bool lab_has_policies(const struct lab *lab);
