/* `make autograder`: the zip that Gradescope builds its image from. */
#pragma once

#include "lab/lab.h"

/* Writes autograder_build/ and autograder.zip in FOLDER. */
void autograder_write(const struct lab *lab, const char *folder);

/* Says what to enter on Gradescope. */
void autograder_describe(const struct lab *lab);
