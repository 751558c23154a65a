/* The templates that a student's files start from. */
#pragma once

#include "entry.h"
#include "lab/lab.h"

/* As entries named like the student's files. */
struct list step_templates(const struct step *step);

/* The templates that have yet to be copied up. None for someone else's work. */
struct list templates_unseeded(const struct lab *lab);

/* Does CONTENT equal the template, line ends aside? */
bool template_equals(const struct entry *template, struct text content);
