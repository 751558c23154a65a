/* Files that match an `accepts` pattern. They are looked for beside the files already found. */
#pragma once

#include "upload/search.h"

/* Notes that the wanted file or folder NAME was found in PLACE, a folder of the upload. */
void accepted_learn(struct search *search, const char *name, const char *place);

void accepted_take(struct search *search);
