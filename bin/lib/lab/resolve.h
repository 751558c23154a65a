/* From the settings that make gathered to a whole lab. */
#pragma once

#include "lab/lab.h"

/* Completes LAB, which so far says only how make was started. ARGUMENTS are NAME=VALUE, and
 * VARIABLES name all that the Makefile set. Dies, naming the setting and the cure, on a mistake. */
void lab_resolve(struct lab *lab, struct list arguments, struct list variables);
