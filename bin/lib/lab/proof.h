/* The control experiment. A lab that cannot give its own solution full marks on a machine must not
 * grade anyone there. */
#pragma once

#include "lab/lab.h"

/* The solution as an upload, with the outputs that its self-reported steps would have sent. */
struct list proof_upload(const struct lab *lab);

/* For the build that has just graded that upload. Says what fell short. */
bool proof_holds(const struct lab *lab);

/* Of the steps that run on a server, those that the solution cannot prove there. */
struct list proof_gaps(const struct lab *lab);
