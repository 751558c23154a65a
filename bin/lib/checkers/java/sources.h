/* Which of work/'s files a JUnit grader is compiled with, and can read. */
#pragma once

#include "base/entry.h"
#include "run/student.h"

/* Moves STUDENT to a copy of work/ that holds no grader, with the instructor's data files under
 * their plain names. Returns what the runner's Compile reads. */
struct list java_stage(struct student *student, struct list graders);

/* "Grader" for "checks/Grader.java". */
char *java_class_of(const char *path);
