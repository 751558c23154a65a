/* The verdict of `make selftest`, once its trials have been graded. */
#pragma once

#include "lab/lab.h"

/* Prints what disagrees with the lab, and returns whether nothing does. */
bool selftest_passes(const struct lab *lab);
