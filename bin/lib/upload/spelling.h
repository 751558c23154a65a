/* An accented letter has two forms in Unicode, and Macs often store the one that nobody types. */
#pragma once

#include "upload/file.h"

/* Respells each part of the FILES' names that, in the other form, stands for a part of one of the
 * lab's NAMES or PATTERNS. The rest stay as the student's own build knew them. */
void spelling_adopt(struct list files, struct list names, struct list patterns);
