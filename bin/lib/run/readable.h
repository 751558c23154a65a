/* What confined code may read. */
#pragma once

#include "base/base.h"

/* The system's programs and libraries, which all confined code may read. */
struct list confine_system(void);

/* Could confined code that is given READS read PATH? */
bool confine_reveals(const char *path, struct list reads);

/* The parts of /etc that compilers, interpreters and their libraries need. */
struct list system_settings(void);
