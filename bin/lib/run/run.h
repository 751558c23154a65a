/* Running a command within limits until its whole process tree has ended. */
#pragma once

#include "run/launch.h"

struct ending run_command(const struct run *run);
