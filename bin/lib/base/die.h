/* Ending a program: on a fault, on a signal, and with what it made cleaned up. */
#pragma once

#include "base/libc.h"

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

extern const char *program_name;

/* The exit status of a fault: 2, except in grade-run. */
extern int die_status;

/* If set, called once with die's message before the program ends. */
extern void (*die_hook)(const char *message);

/* A line on standard error, after the program's name. */
void say(const char *pattern, ...) PRINTF_LIKE(1);

/* A fault of usage, lab or machine. Inside a step it also makes the record an error. */
_Noreturn void die(const char *pattern, ...) PRINTF_LIKE(1);
_Noreturn void die_errno(const char *pattern, ...) PRINTF_LIKE(1);

/* Ends as the signal would have, so that make and the shell see an interruption. */
_Noreturn void die_by_signal(int number);

/* Runs CLEAN when the program ends in any of these ways or normally, latest first. */
void at_end(void (*clean)(void *), void *context);
