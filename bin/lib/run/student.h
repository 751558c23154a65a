/* Running student code for a checker: in work/, with the step's limits and confinement. Outside
 * a step the current folder stands for work/. */
#pragma once

#include "run/environment.h"
#include "run/mirror.h"
#include "run/run.h"

struct student {
    const char *work;
    struct limits limits;
    bool confined, isolated;
    bool secret;         /* the step uses hidden/, so what student code prints is for staff alone */
    bool work_is_secret; /* even before the checker gives it any input */
    bool input_is_open;  /* the next run is given nothing secret */
    struct sandbox sandbox;
    struct list environment;
    const char *own_folder; /* private, and removed when the program ends */
    struct mirror mirror;   /* of work/, once a copy is in use */
};

struct student *student_new(void);

double student_disk_mib(void);

/* Does PATH lie in a step's work/, where a missing or malformed file is the student's doing? */
bool is_in_steps_work(const char *path);

/* A fair CPU limit for a build or a test suite. */
double long_run_seconds(void);

/* From now on runs take place in a private copy of work/, which lacks the absolute paths in
 * WITHOUT. The copy's changes can be kept, by carrying them to work/, or undone. */
void student_use_copy(struct student *student, struct list without);
void student_keep_copy(struct student *student);
void student_restore_copy(struct student *student);

/* Temporary folders: one that student code cannot enter; one that it can read, which must be asked
 * for before the first run; and the one that it can write. */
const char *student_closed_folder(struct student *student);
const char *student_readable_folder(struct student *student);
const char *student_temporary(struct student *student);

/* The PATH of confined code; NULL if it is not confined. */
const char *student_confined_path(const struct student *student);

/* Fills in RUN's folder, environment, limits and sandbox. A tool that the machine lacks is a fault.
 */
struct ending student_run(struct student *student, struct run run);

/* For when SCRIPT has failed: it is a fault if SHELL knows no such first_program(). */
void student_require_first_program(struct student *student, const char *shell, const char *script);

/* Runs ARGV with no input and sets OUTPUT to an excerpt of both streams. */
struct ending student_run_quietly(struct student *student, struct list argv, char **output);
