/* Telling a simulation that its testbench ended from one that the design cut short. Simulators exit
 * alike after both, so the testbench is made to print a word that differs for each run. */
#pragma once

#include "base/base.h"

struct seal {
    const char *finished, *idle; /* the words for a $finish, and for having nothing left to run */
    bool required;               /* the top module is in a testbench */
    bool can_finish, can_wait;   /* a testbench has a $finish; or waits for a signal */
};

struct seal seal_new(void);

/* SOURCE, on the same lines, printing a word at each $finish and when nothing is left to run. */
struct text seal_testbench(struct seal *seal, struct text source, const char *top);

/* Removes the words from PRINTED. Returns why the testbench did not reach its end, or NULL. */
const char *seal_take(const struct seal *seal, struct text *printed);
