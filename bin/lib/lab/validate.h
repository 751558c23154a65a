/* The mistakes in a lab that take more than one setting to see. */
#pragma once

#include "lab/lab.h"

void lab_validate(const struct lab *lab);
