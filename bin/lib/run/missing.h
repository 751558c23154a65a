/* Tools that the machine certainly lacks. Student code can print and exit with anything, so neither
 * counts. The rest are found by a lab's proof. */
#pragma once

#include "run/ending.h"

_Noreturn void tool_is_missing(const char *program, bool confined);

/* Dies if PROGRAM could not be started, unless it is a file of the student's, in WORK. */
void tool_require_started(const char *program, struct ending ending, const char *work,
                          bool confined);

/* The program that an instructor's shell SCRIPT starts with, or NULL. No student code has run by
 * then, so it can be no function or file of theirs. */
const char *first_program(const char *script);
