#include "run/ending.h"

static const char *crash_name(int number)
{
    switch (number) {
    case SIGSEGV:
        return "segmentation fault";
    case SIGABRT:
        return "aborted";
    case SIGFPE:
        return "arithmetic error, such as a division by zero";
    case SIGBUS:
        return "bus error";
    case SIGILL:
        return "illegal instruction";
    default:
        return NULL;
    }
}

struct ending ending_of_status(int wait_status)
{
    /* A shell in between reports a crash as 128 plus the signal. */
    struct ending ending = {EXITED, spawn_status(wait_status), "", WIFSIGNALED(wait_status)};
    ending.crashed = crash_name(ending.status - 128);
    if (ending.crashed)
        ending.words = format("crashed: %s", crash_name(ending.status - 128));
    else if (ending.signalled)
        ending.words = format("was ended by signal %d (%s)", WTERMSIG(wait_status),
                              strsignal(WTERMSIG(wait_status)));
    else if (ending.status)
        ending.words = format("exited with status %d", ending.status);
    return ending;
}
