/* Confining someone else's code, in one of two ways: namespaces, or where they are denied, root's
 * power to take another uid. share/doc/trust.md says what holds where. Only Linux can do it. */
#pragma once

#include "run/sandbox.h"

/* Why this machine cannot confine, or NULL. */
const char *confine_refusal(void);

/* Is its mode all that keeps confined code out of FOLDER? */
bool confine_relies_on_mode(const char *folder);

/* Waits until no other step on this machine could meet ours. The turn lasts until we end. */
void take_turn(void);

/* Once for a step, before its checker starts. Unless NETWORK, this process and all that it starts
 * get a loopback of their own where they can. With NETWORK the caller must have its turn. */
struct isolation isolation_begin(bool network);

/* Before the first run. With namespaces it returns in a new process, which is their first; this one
 * only waits for that and passes signals on. */
void sandbox_open(struct sandbox *sandbox);

/* Around each run: in the child, last before the program, where it may only make system calls and
 * returns what it could not do; in the parent, once the child has started; and when it asks. */
const char *sandbox_enter(const struct sandbox *sandbox, int most_tasks);
void sandbox_started(struct sandbox *sandbox);
void sandbox_serve(const struct sandbox *sandbox);

/* Removes what earlier runs left anywhere but in work/. */
void sandbox_clear(const struct sandbox *sandbox);

/* What the runs hold in System V IPC objects. */
double sandbox_ipc_mib(const struct sandbox *sandbox);

/* What to put before a path of confined code to reach the same file from here. */
const char *sandbox_root(const struct sandbox *sandbox);
