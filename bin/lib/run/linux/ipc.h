/* Shared memory, message queues and semaphores, which outlive their processes. */
#pragma once

#include "base/base.h"

/* The size of the System V objects that CREATOR made. */
double ipc_mib(uid_t creator);

/* Removes those, and the POSIX queues of our jail if we have one. */
void ipc_remove(uid_t creator);
