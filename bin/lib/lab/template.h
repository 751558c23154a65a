/* The templates that a student's files start from: derived from solution/ where that has markers,
 * and otherwise the files of partial/. */
#pragma once

#include "lab/lab.h"

/* As entries named like the student's files. */
struct list step_templates(const struct step *step);
struct list lab_templates(const struct lab *lab);

/* Is CONTENT the template, but for line ends or what running a derived notebook changes? In a
 * handout, any version of it counts. */
bool template_equals(const struct entry *template, struct text content);

/* Warns of each file of partial/ that a derived template makes dead. */
void templates_warn_of_unused(const struct lab *lab);

/* Copies up the templates, and rescues work that was done in partial/ by mistake. */
void lab_seed(const struct lab *lab);
bool lab_is_seeded(const struct lab *lab);

/* The student's files from each of FOLDERS in turn, laid over the templates. */
struct list lab_answer(const struct lab *lab, struct list folders);
