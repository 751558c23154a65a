/* The makegrade that a handout carries, so that students need install none. share/carry/ packs it
 * when makegrade is built. */
#pragma once

#include "lab/lab.h"

/* Its entries in the handout: none if the lab opts out, or if this system has none to give. */
struct list carried_files(const struct lab *lab);

/* The handout's include line, which prefers CARRIED to an installed makegrade. */
const char *carried_include(struct list carried);
