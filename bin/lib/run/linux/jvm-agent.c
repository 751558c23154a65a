/* A JVM loads this before any class. It closes the JVM's memory, which holds the grader and the
 * report's key, to /proc/self/mem and to every program that student code starts. */
#include "run/linux/filter-kinds.h"

#include <sys/prctl.h>

/* NOLINTNEXTLINE(readability-identifier-naming): the JVM looks for this name */
int Agent_OnLoad(void *jvm, char *options, void *reserved)
{
    prctl(PR_SET_DUMPABLE, 0, CLOSING_MEMORY, 0, 0);
    return prctl(PR_GET_DUMPABLE, 0, 0, 0, 0) == 1;
}
