/* Looking into the confined thread whose call the seccomp filter has sent us. */
#pragma once

#include "run/sandbox.h"

/* Each returns a new descriptor, or -1. The second is an O_PATH to what NAME means to CALLER. */
int caller_open_memory(const struct sandbox *sandbox, pid_t caller);
int caller_open_path(const struct sandbox *sandbox, pid_t caller, const char *name);

/* Returns whether CALLER may close its memory. If so we hold it open, until caller_forget. */
bool caller_may_close(const struct sandbox *sandbox, pid_t caller);
void caller_forget(void);
