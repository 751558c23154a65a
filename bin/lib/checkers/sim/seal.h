/* Telling a simulation that its testbench ended from one that the design cut short. Simulators exit
 * alike after both, so the testbench is made to print a word that differs for each run. */
#pragma once

#include "base/base.h"

struct seal {
    const char *word;
    bool required; /* the top module is in a testbench */
};

struct seal seal_new(void);

/* SOURCE, on the same lines, printing the word at each $finish and when nothing is left to run. */
struct text seal_testbench(struct seal *seal, struct text source, const char *top);

/* Removes the word from PRINTED. False if it is required and was not there. */
bool seal_take(const struct seal *seal, struct text *printed);
