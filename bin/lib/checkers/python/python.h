/* A checker whose work is done by a module of share/python, which reports in JSON lines. */
#pragma once

#include "base/base.h"

struct python {
    pid_t child;
    FILE *report;
};

/* Calls MODULE's main() with SECONDS and then WORDS as its arguments. INPUT is a descriptor. */
struct python python_start(const char *module, double seconds, struct list words, int input);

/* False at the end of the report. A line that has "cut_short" becomes that event instead. */
bool python_read(struct python python, jv *json);

/* Dies if it failed. */
void python_wait(struct python python);

/* 0 if OBJECT lacks it. */
double python_number(jv object, const char *key);

/* Prints LINE as a check that earns SHARE of WORTH. */
void python_print_check(jv line, double share, double worth);
