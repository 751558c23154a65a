/* Starting a run's command, and saying in plain words how it ended. */
#pragma once

#include "run/run.h"

#include <sys/types.h>

/* The child; or -1, with ENDING saying why the command could not be started. */
pid_t launch(const struct run *run, const int streams[3], struct ending *ending);

struct ending ending_of_status(int wait_status);
