/* Running one of our public programs for lab.mk, exactly as its recipe shows it. */
#pragma once

#include "base/base.h"

/* Ours, without make's variables or another step's, and with our programs first on PATH. */
struct list filter_environment(void);

/* Runs COMMAND in FOLDER and returns its status. OUTPUT and ERRORS receive what it printed. */
int filter_run(struct list command, struct list environment, const char *folder,
               struct text *output, struct text *errors);

/* Runs COMMAND here and returns its output. Dies with its message if it fails. */
struct text filter_output(struct list command);
