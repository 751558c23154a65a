/* What a program run by a checker tells grade-check directly, so that it arrives whatever the
 * checker does with that program's output and status. Events are appended to a file beside the one
 * that GRADE_STEP names, each as its kind, its text and a NUL. */
#pragma once

#include "base/libc.h"

#define EVENTS_SUFFIX ".events"

enum event_kind {
    EVENT_FAULT = 'F',     /* the lab or the machine failed */
    EVENT_CUT_SHORT = 'W', /* the wall clock, not CPU time, ended student code */
    EVENT_NOTE = 'N',      /* text for the student */
    EVENT_ADVICE = 'A',    /* the same, said once and only if points are lost */
    EVENT_KILLED = 'K',    /* student code within its limits met a SIGKILL that was not ours */
    EVENT_CLEAN_UP = 'C',  /* the words of a command, to run once the checker has ended */
};

/* False if no grade-check is listening. */
bool event_send(enum event_kind kind, const char *text);
