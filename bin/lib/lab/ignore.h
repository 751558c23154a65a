/* A handout's .gitignore: all that a student's make leaves behind, but their own files. */
#pragma once

#include "lab/lab.h"

/* HANDED_OUT is the rest of the handout. */
struct entry *ignore_file(const struct lab *lab, struct list handed_out);
