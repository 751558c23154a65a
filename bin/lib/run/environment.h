/* One environment for a step on any machine: nothing that a shell passes down changes a score. */
#pragma once

#include "base/base.h"

enum { USUAL_MASK = 022 };

/* Sets the locale and the time zone. */
void environment_make_usual(struct list *environment);

/* Of our own variables, only those that say where this user's tools are. */
struct list environment_for_tools(void);

/* Sets the umask and the stack size, and lifts soft limits on memory. Makes only system calls. */
void process_make_usual(void);

/* In a child: no signal is ignored or blocked. Makes only system calls. */
void signals_make_usual(void);
