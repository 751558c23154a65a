/* A lab, checked and resolved. settings.h makes one from a Makefile, and manifest.h stores it. */
#pragma once

#include "platform/gradescope-results.h"

#define TEMPLATE_SCORES "partial.scores"

struct step {
    const char *name, *title, *description, *evaluate, *try;
    points points, extra;
    struct list starts_from, accepts, consumes, uses, outputs, reads, needs;
    struct list required;       /* the names in `requires` */
    struct list folder_outputs; /* the outputs that were written with a final slash */
    double timeout, memory, processes, disk, printed, outputs_size;
    bool network, self_reported;
    enum visibility visibility;

    struct list named;    /* words of `evaluate` that may be the instructor's files */
    struct list doubtful; /* those of them that may only happen to name a folder */
    struct list upstream; /* the steps whose outputs it reads, or that it requires */
    bool uses_hidden;     /* or anything else that students do not get */
    bool hides_tests;     /* one of its files has a test that Gradescope does not show yet */
    bool withheld;        /* left to the server, since this is a student's copy of the lab */

    struct list essences; /* its notebooks that have a source: it gets only their cells' text */
    bool tests_notebooks; /* with grade-notebook, so it is given their sources' tests */
    bool hides_cells;     /* those include hidden tests, which a handout's do not */
    const char *notebook, *cell; /* of a step that stands for a cell: the file and the grade id */
    bool cell_is_task;           /* its answer is in the cells that follow it */

    /* What records.h and fresh.h have already found out. */
    struct {
        bool looked;
        struct record *record;
        int freshness, with_upstream;
    } cache;
};

struct lab {
    const char *name;
    struct list settings;   /* NAME=VALUE */
    struct list overridden; /* the names of those from the command line */
    struct list overrides;  /* every variable from there, as NAME=VALUE, but FROM and its like */
    struct list steps, bundle, makefiles;
    struct list derived;   /* secret, because a rule makes it from the staff's files */
    struct list published; /* PUBLISH */
    const char *make;      /* the program */
    const char *copy;      /* "handout" or "server"; NULL in the staff's own lab */

    const char *from; /* the upload; NULL for the files in the lab's folder */
    const char *out, *results;
    const char *metadata; /* what the policies read; or NULL */
    const char *marks;    /* a regraded student's, if that file exists; or NULL */
    double began;         /* when TIME_LIMIT began to run; or 0 */

    bool own_work;    /* the work is that of whoever runs make, even if it comes from their zip */
    bool as_server;   /* self-reported steps never run */
    bool keep_going;  /* a step that is broken or unfinished scores zero */
    bool regrade;     /* FROM is a class, or one of its students */
    bool recording;   /* cases are recorded instead of judged: see recording.h */
    bool for_handout; /* steps get only what a handout would hold, and their tools are noted */
};

const char *lab_setting(const struct lab *lab, const char *name); /* "" if it is not set */
struct step *lab_step(const struct lab *lab, const char *name);   /* NULL if there is none */

/* The step whose output PATH is or lies in, or NULL. */
struct step *lab_producer(const struct lab *lab, const char *path);

bool lab_is_handout(const struct lab *lab);
points lab_total(const struct lab *lab);
points lab_hand_total(const struct lab *lab); /* the part of it that is marked by hand */
bool lab_only_passes_through(const struct lab *lab);

/* NAME under OUT. */
char *lab_out(const struct lab *lab, const char *name);

/* Turns the lab of a regrade into that of its student KEY. */
void lab_select_student(struct lab *lab, const char *key);

/* Students may not run it: it uses hidden/, or Gradescope does not show all of it yet. */
bool step_is_secret(const struct step *step);
bool step_runs_here(const struct step *step);

/* Student code may learn a secret in it, so nothing that the code makes or prints is shown. */
bool step_shows_secrets(const struct step *step);

/* It has points and no checker. */
bool step_takes_mark(const struct step *step);

/* That, or it has a checker: it has a place in the results and the gradebook. */
bool step_is_scored(const struct step *step);

/* For `try` alone: it has no score, and nothing of it goes in the zip. */
bool step_is_scratch(const struct lab *lab, const struct step *step);

/* What it consumes and what it uses. */
struct list step_reads(const struct step *step);

/* In solution/, wrong/ or hidden/, or the scores of the templates. */
bool is_staff_only(const char *path);

/* That, or is it or anything in it made from there? */
bool lab_keeps_secret(const struct lab *lab, const char *path);

/* The settings that name a file about the class. No step, handout or autograder gets those. */
#define PRIVATE_SETTINGS LIST("MARKS", "ROSTER")

/* Is it one of those files, by any name, or marks that wait to be added to one? */
bool lab_is_private(const struct lab *lab, const char *path);

/* In a folder that has a fixed meaning in every lab, or is built there. */
bool is_reserved(const char *path);

/* Is it one of lab.mk's own targets? */
bool is_target(const char *name);
