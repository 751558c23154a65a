/* A compiler's message or a search can lead a student to a copy of their file in eval/STEP/, which
 * the next run replaces. Work that they did there is set aside first. */
#pragma once

#include "lab/inputs.h"

/* Notes how the step left the copies of the student's files. */
void edited_watch(const struct lab *lab, const struct step *step, const struct inputs *inputs);

/* Before the step's folder is removed. */
void edited_rescue(const struct lab *lab, const struct step *step);
