/* Confining someone else's code. share/doc/trust.md says what holds where. Implemented for each
 * system; only Linux can do it. */
#pragma once

#include "run/guest.h"
#include "run/readable.h"
#include "run/sandbox.h"

/* Why this machine cannot confine, or NULL. */
const char *confine_refusal(void);

/* Before each run: makes SPAWN start inside the sandbox. */
void sandbox_prepare(struct sandbox *sandbox, struct spawn *spawn);
void sandbox_started(struct sandbox *sandbox);
void sandbox_serve(struct sandbox *sandbox);
