/* The files that a student added. No list names them, so they are known by what they lie beside. */
#pragma once

#include "upload/search.h"

/* Learns from the lab's file or folder NAME having been found in PLACE, a folder of the upload. */
void accepted_learn(struct search *search, const char *name, const char *place);

void accepted_take(struct search *search);
