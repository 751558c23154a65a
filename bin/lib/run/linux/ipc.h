/* System V shared memory, message queues and semaphores, which outlive their processes. */
#pragma once

#include "base/base.h"

/* Both concern the objects that CREATOR made. */
double ipc_mib(uid_t creator);
void ipc_remove(uid_t creator);
