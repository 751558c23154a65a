/* `make handout`: the students' copy of a lab, refused if it would give answers away. */
#pragma once

#include "lab/lab.h"

/* PROOF is the build in which solution/, if there is one, has just got full marks. */
void lab_handout(const struct lab *lab, const char *proof);
