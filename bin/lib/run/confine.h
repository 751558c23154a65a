/* Confining someone else's code. share/doc/trust.md says what holds where. Implemented for each
 * system; only Linux can do it. */
#pragma once

#include "base/spawn.h"

/* The umask of confined code, and of the files that it is given. */
enum { USUAL_MASK = 022 };

/* Why this machine cannot confine, or NULL. */
const char *confine_refusal(void);

/* The system's programs and libraries, which all confined code may read. */
struct list confine_system(void);

/* Could confined code that is given READS read PATH? */
bool confine_reveals(const char *path, struct list reads);

/* Is a file's mode all that keeps confined code from reading it? */
bool confine_relies_on_modes(void);

/* Where we are root, confined code runs as a guest: a uid that nobody else uses until this program
 * ends. 0 elsewhere. */
uid_t guest_claim(void);

/* A new folder, inside PARENT if given, that only we can list and only GUEST can also pass through.
 */
char *guest_folder(uid_t guest, const char *parent);

/* What GUEST has left in the temporary folders that all users share. */
struct list guest_strays(uid_t guest);

struct cell {
    const char *work, *temporary; /* all that it may write; absolute, and in reach of the guest */
    struct list reads;
    bool network;
    bool without_proc; /* where Landlock can see to that */
    /* We will start nothing else, and need no sockets or links ourselves. Loading the filter is
     * the dearest part of confining, so where we can we then load it once, for each run to inherit.
     */
    bool exclusive;
    uid_t guest;

    int requests; /* readable when cell_serve has something to do; -1 if it never will */
    struct cell_state *state;
};

/* Before each run: makes SPAWN start inside the cell. */
void cell_prepare(struct cell *cell, struct spawn *spawn);
void cell_started(struct cell *cell);
void cell_serve(struct cell *cell);
