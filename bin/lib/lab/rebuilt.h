/* What a handout leaves for the lab's rules to build on each student's machine. */
#pragma once

#include "lab/lab.h"

/* Those files, with all that leads up to them. Dies if what is HANDED_OUT is not enough to build
 * them. INCLUDE is the include line of its makefile. */
struct list rebuilt_files(const struct lab *lab, struct list handed_out, const char *include);
