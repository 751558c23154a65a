/* `make handout`: the students' copy of a lab, refused if it would give answers away. */
#pragma once

#include "lab/lab.h"

void lab_handout(const struct lab *lab);
