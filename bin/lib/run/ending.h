/* How a run ended. */
#pragma once

#include "base/base.h"

enum ending_kind {
    EXITED,
    OUT_OF_TIME,
    CUT_SHORT, /* by the wall clock */
    OVER_LIMIT,
    DISMISSED,     /* by the caller, who has seen enough */
    NOT_STARTABLE, /* a path that is missing or not a program */
    NO_SUCH_TOOL,  /* a bare name that is not on PATH */
};

struct ending {
    enum ending_kind kind;
    int status;        /* as timeout(1) would exit */
    const char *words; /* "crashed: segmentation fault", or ""; only for display */
    bool signalled;    /* a signal ended it */
    bool crashed;      /* the status is that of a crash, perhaps passed on by a shell */
    bool starved;      /* for a while it was ready to run, and got little of a processor */
};

struct ending ending_of_status(int wait_status);
