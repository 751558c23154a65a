/* `make help`. */
#pragma once

#include "lab/lab.h"

void lab_help(const struct lab *lab);
