/* The students that one pass of a regrade is to grade, and how far it has got. */
#pragma once

#include "base/base.h"

/* Waits until nothing else is grading in FOLDER. Our children inherit the lock, so it lasts while
 * any grader outlives a killed make. */
void queue_take_turn(const char *folder);

/* Writes the students' KEYS, one a line, to FOLDER/queue. */
void queue_write(const char *folder, struct list keys);

/* Counts one more student as graded, and shows the progress. */
void queue_advance(const char *folder);
