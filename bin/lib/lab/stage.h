/* The folder in which a step runs. */
#pragma once

#include "lab/inputs.h"
#include "run/step.h"

#define FACTS_FILE ".step"

/* Makes FOLDER's work/, given/ and checker's files. Sets each input's digest to that of the very
 * bytes copied, and returns those digests by name. */
jv stage_inputs(const struct step *step, const struct inputs *inputs, const char *folder);

/* For a secret step, once they are there: which of them are open. */
void stage_exposure(const struct lab *lab, const struct step *step, const struct inputs *inputs,
                    const char *folder);

/* What the step's settings tell its checker, and the environment that passes that on. */
struct step_facts stage_facts(const struct step *step, const struct inputs *inputs,
                              const char *folder);
struct list stage_environment(const struct lab *lab, const struct step_facts *facts);

/* Why the step counts as not started, judging by FOLDER's given/; or NULL. */
const char *stage_untouched(const struct inputs *inputs, const char *folder);

/* Runs the step's `try` command there, on the terminal and for no score. */
void step_try(const struct lab *lab, const struct step *step);
