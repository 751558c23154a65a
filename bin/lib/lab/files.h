/* Whose each of a lab's files is, and which of them a step is given. */
#pragma once

#include "lab/lab.h"

enum owner { STUDENT, EARLIER_STEP, INSTRUCTOR };

struct input {
    const char *name; /* relative to the lab, and to the folder that it is copied into */
    const char *path; /* where its bytes are now */
    enum owner owner;
    bool executable;
    bool for_checker; /* it goes beside the checker, not into work/ */
    bool graded;      /* one of this step's starts_from or accepts */
};

struct inputs {
    struct list files;
    struct list missing; /* the student's files that are not there */
    struct list absent;  /* the instructor's, each as "SETTING: PATH" */
};

/* Works out STEP's named, upstream and uses_hidden. */
void step_connect(const struct lab *lab, struct step *step);

/* The instructor's paths that the step may read, which an ordinary rule may have to build. */
struct list step_needs(const struct lab *lab, const struct step *step);

/* The folder, hidden or solution, that the step needs and this copy of the lab lacks; or NULL. */
const char *step_absent_secret(const struct step *step);

struct inputs step_inputs(const struct lab *lab, const struct step *step);

/* Is it declared in some step's starts_from? Does some step's accepts take it? */
bool is_source(const struct lab *lab, const char *name);
bool is_accepted(const struct lab *lab, const char *name);

/* The folder that holds the work being graded: the lab's, or the unpacked upload. */
const char *lab_answers(const struct lab *lab);

/* The names of all the student's files in FOLDER. */
struct list student_files(const struct lab *lab, const char *folder);

/* NAME if it is a file in FOLDER, or the files beneath it; all relative to FOLDER. */
struct list files_at(const char *folder, const char *name);

/* The name in the zip of a bundled path, or of a file beneath one. */
const char *bundled_name(const struct lab *lab, const char *path);

/* Does it start like a compiled program? */
bool is_compiled(const char *path);
