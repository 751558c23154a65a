/* `make autograder`: the zip that Gradescope builds its image from. */
#pragma once

#include "lab/lab.h"

/* Writes autograder_build/ and autograder.zip in FOLDER. */
void autograder_write(const struct lab *lab, const char *folder);

/* Adds makegrade/. The server's libraries are not ours, so setup.sh builds that from source. */
void autograder_add_makegrade(struct list *entries);

/* The lab's packages.txt and requirements.txt, which setup.sh installs. */
struct text autograder_packages(const struct lab *lab);
struct text autograder_requirements(void);

/* Says what to enter on Gradescope. */
void autograder_describe(const struct lab *lab);
