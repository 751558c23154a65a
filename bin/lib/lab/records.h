/* The records that a lab keeps as eval/STEP.json. */
#pragma once

#include "lab/lab.h"

/* NULL if there is none, or it was damaged or edited. The second reads once and remembers. */
struct record *record_load(const char *out, const struct step *step);
struct record *step_record(const struct lab *lab, struct step *step);

void step_store(const struct lab *lab, const struct record *record);

/* The files that the record names as outputs. */
struct list step_outputs(const struct lab *lab, struct step *step);

/* An earlier step whose record is an error, so that this one cannot be graded fairly; or NULL. */
const struct step *step_blocker(const struct lab *lab, const struct step *step);

/* A record that stands in for one that STEP does not have. */
struct record *step_stand_in(const struct step *step, enum status status, const char *reason);
