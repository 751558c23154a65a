/* The files that one step is given. */
#pragma once

#include "lab/files.h"

enum owner { STUDENT, EARLIER_STEP, INSTRUCTOR };

struct input {
    const char *name; /* relative to the lab, and to the folder that it is copied into */
    const char *path; /* where its bytes are now */
    enum owner owner;
    bool executable;
    bool for_checker;   /* it goes beside the checker, not into work/ */
    bool graded;        /* one of this step's starts_from or accepts */
    bool as_essence;    /* a notebook that has a source */
    const char *digest; /* NULL until it is needed */
};

struct inputs {
    struct list files, templates;
    struct list tests;    /* entries, for STEP_TESTS: the notebooks' own */
    struct list missing;  /* the student's files that are not there */
    struct list absent;   /* the instructor's, each as "SETTING: PATH" */
    struct list withheld; /* compiled files that a handout, and so its proof, goes without */
};

/* Is it given the essence of the student's file NAME, and not its bytes? */
bool step_takes_essence(const struct step *step, const char *name);

struct inputs step_inputs(const struct lab *lab, const struct step *step);

void inputs_explain_withheld(const struct step *step, const struct inputs *inputs);

/* A program that one of the lab's rules compiles may not run elsewhere, so a copy builds its own.
 */
bool is_rebuilt_there(const struct lab *lab, const char *name);

/* Of what the step is given. */
struct text input_content(const struct input *input);
const char *input_digest(struct input *input);
