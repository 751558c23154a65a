/* A handout's .gitignore: all that a student's make leaves behind, but their own files. */
#pragma once

#include "lab/lab.h"

/* BUILT_THERE names what the lab's rules make. */
struct entry *ignore_file(const struct lab *lab, struct list built_there);
