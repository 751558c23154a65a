/* Telling a tool that the machine lacks from a student's failure. It goes by the instructor's
 * command alone, since student code can print and exit with anything. Each dies on such a fault. */
#pragma once

#include "run/student.h"

void blame_machine(const struct student *student, struct list argv, struct ending ending);
void blame_command(const struct student *student, struct list whole, int status);
void blame_missing_tools(const struct student *student, const char *script);

/* For what SCRIPT runs past the point where it can be read for sure: PRINTED only says which of its
 * commands to look for. INSTRUCTORS are the files that it may source without doubt. */
void blame_complaint(const struct student *student, const char *script, struct list instructors,
                     const char *printed);
