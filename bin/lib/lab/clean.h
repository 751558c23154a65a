/* `make clean`: removes what the build made, and nothing of anyone else's. */
#pragma once

#include "lab/lab.h"

void lab_clean(const struct lab *lab);
