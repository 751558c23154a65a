/* Where this copy of makegrade is, found from the running program's own place. */
#pragma once

#include "base/file.h"
#include "base/folder.h"

extern const char *program_invoked_as;

/* NAME within the folder that holds mk/ and share/: a checkout, or PREFIX/share/makegrade. */
char *home_path(const char *name);

/* The folder of the public programs. */
char *home_programs(void);

/* NAME among the private programs. */
char *home_helper(const char *name);

/* The folder of what a handout carries, which not every system can build. */
char *home_carried(void);
