/* What a student is shown of what their code printed, and of how it ended. */
#pragma once

#include "run/student.h"

/* HEADLINE, then what student code printed if the student may see it; if not, that is logged. */
char *student_explain(const struct student *student, const char *headline, const char *printed);

/* For explaining a build, whose output is secret only if work/ itself holds secrets. */
struct student student_before_input(const struct student *student);

/* As student_explain, for text that belongs to no check: a note of the step, or else standard
 * error. */
void student_note(const struct student *student, const char *printed);

/* ENDING in words. An exit status is a byte that student code chooses, so a secret step hides it.
 */
const char *student_ending(const struct student *student, struct ending ending);

/* Where to send what student code writes to our DESCRIPTOR. It must never write where check lines
 * are read, so there it goes to PRINTED, to become a note. */
struct sink student_sink(int descriptor, struct excerpt *printed);
