/* Running the docker or podman program. run_command would end all that it started, but podman's
 * monitor must live to clear its container away. */
#pragma once

#include "run/run.h"

/* RUN has the words, two sinks that take, a deadline, and perhaps limits on output and on what is
 * added to its folder. The program's input stays open and empty until this returns, or we are
 * killed. */
struct ending client_run(const struct run *run);
