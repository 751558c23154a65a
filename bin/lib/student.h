/* Running student code for a checker: in work/, with the step's limits and confinement, which
 * grade-check passes down in the environment. Outside a step the current folder stands for work/.
 */
#pragma once

#include "excerpt.h"
#include "run/confine.h"
#include "run/run.h"

struct student {
    const char *work;
    struct limits limits;
    bool confined;
    bool secret; /* the step uses hidden/, so what student code prints is for staff alone */
    struct cell cell;
    struct list environment;
    const char *own_folder; /* private, and removed when the program ends */
};

struct student *student_new(void);

/* From now on runs take place in a private copy of work/. */
void student_use_copy(struct student *student);

/* Fills in RUN's folder, environment, limits and cell. A tool that the machine lacks is a fault. */
struct ending student_run(struct student *student, struct run run);

/* Runs ARGV with no input and sets OUTPUT to an excerpt of both streams. */
struct ending student_run_quietly(struct student *student, struct list argv, char **output);

/* HEADLINE, then what student code printed if the student may see it; if not, that is logged. */
char *student_explain(const struct student *student, const char *headline, const char *printed);

/* The same for text that belongs to no check: a note of the step, or else standard error. */
void student_note(const struct student *student, const char *printed);

/* ENDING in words. An exit status is a byte that student code chooses, so a secret step hides it.
 */
const char *student_ending(const struct student *student, struct ending ending);
