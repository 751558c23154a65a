/* STEP.requires: a step scores 0 unless the steps that it names have passed. Those are among its
 * upstream, which gives it their order, freshness and errors. */
#pragma once

#include "lab/lab.h"

bool step_requires(const struct step *step, const struct step *other);

/* Dies if STEP names a step that cannot pass, or whose outcome its own score would give away. */
void requires_validate(const struct lab *lab, const struct step *step);

/* Why the records cannot say whether STEP may score, which is the lab's fault; or NULL. */
const char *requires_fault(const struct lab *lab, const struct step *step);

/* What the student is told if a step that STEP requires has not passed; or NULL. */
const char *requires_unmet(const struct lab *lab, const struct step *step);

/* Worth nothing, and required. It is never "not started": a file that needed no edit may keep a
 * rule, and one that breaks it must be told so. */
bool step_is_guard(const struct lab *lab, const struct step *step);
