/* What one piece of confined code may do. */
#pragma once

#include "base/base.h"

/* The umask of confined code, and of the files that it is given. */
enum { USUAL_MASK = 022 };

struct sandbox {
    const char *work, *temporary; /* all that it may write; absolute, and in reach of the guest */
    struct list reads;
    bool network;
    bool without_proc; /* honoured only where there is Landlock */
    /* Set if we start nothing else and need no sockets or links. The seccomp filter, which is slow
     * to load, can then be loaded once in this process for every run to inherit. */
    bool exclusive;
    uid_t guest;

    int requests; /* readable when sandbox_serve has something to do; -1 if it never will */
    struct sandbox_state *state;
};
