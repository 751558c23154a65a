/* Telling a tool that the machine lacks from a student's failure. It goes by the instructor's
 * command alone, since student code can print and exit with anything. Each dies on such a fault.
 * CONFINED_PATH is the PATH of confined code, or NULL if the command was not confined. */
#pragma once

#include "run/ending.h"

void blame_machine(const char *confined_path, const char *work, struct list argv,
                   struct ending ending);
void blame_command(const char *confined_path, struct list whole, int status);
void blame_missing_tools(const char *confined_path, const char *script);

/* For what SCRIPT runs past the point where it can be read for sure: PRINTED only says which of its
 * commands to look for. INSTRUCTORS are the files that it may source without doubt. */
void blame_complaint(const char *confined_path, const char *script, struct list instructors,
                     const char *printed);
