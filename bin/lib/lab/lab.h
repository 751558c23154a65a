/* A lab as its Makefile declares it. lab.mk hands every program the same NAME=VALUE arguments;
 * those that start with "_" are lab.mk's own and say how it was started. */
#pragma once

#include "platform/gradescope-results.h"

struct step {
    const char *name, *title, *description, *evaluate, *try;
    points points, extra;
    struct list starts_from, accepts, consumes, uses, outputs, reads;
    struct list folder_outputs; /* the outputs that were written with a final slash */
    double timeout, memory;
    bool network, self_reported;
    enum visibility visibility;

    struct list named;    /* words of `evaluate` that may be the instructor's files */
    struct list upstream; /* the steps whose outputs it reads */
    bool uses_hidden;     /* or anything else that students do not get */
    struct standing *standing;
};

/* Who asked. Only OWN and STAFF stop at a broken step. */
enum role {
    OWN,    /* the files in the lab's folder */
    STAFF,  /* FROM= */
    VERIFY, /* a student's own zip */
    SERVER, /* Gradescope, or a regrade: self-reported steps never run */
};

struct lab {
    struct list settings; /* NAME=VALUE */
    const char *name;
    struct list steps, bundle, makefiles;
    enum role role;
    const char *from; /* NULL for one's own work */
    const char *out;
    bool tolerant; /* a step with no current record scores zero */
};

/* Dies, naming the setting and the cure, on any mistake in the lab. */
struct lab *lab_load(struct list arguments);

/* For the private helpers, whose command line is options and then the settings. */
struct option;
struct lab *lab_from_command_line(char **argv, const char *job, const struct option *options);

const char *lab_setting(const struct lab *lab, const char *name); /* "" if it is not set */
struct step *lab_step(const struct lab *lab, const char *name);   /* NULL if there is none */
struct step *lab_need_step(const struct lab *lab, const char *name);

/* The step whose output PATH is or lies in, or NULL. */
struct step *lab_producer(const struct lab *lab, const char *path);

points lab_total(const struct lab *lab);
bool lab_only_passes_through(const struct lab *lab);

/* NAME under OUT. */
char *lab_out(const struct lab *lab, const char *name);

/* Whether someone else's code is confined. Dies if it must be and cannot. */
bool lab_confines(const struct lab *lab);

/* Students may not run it: it uses hidden/, or Gradescope does not show it yet. */
bool step_is_secret(const struct step *step);

/* It is left to the server, since this is a student's copy of the lab. */
bool step_is_withheld(const struct lab *lab, const struct step *step);

bool step_runs_here(const struct lab *lab, const struct step *step);

/* In solution/, wrong/ or hidden/. */
bool is_staff_only(const char *path);

/* In a folder that has a fixed meaning in every lab, or is built there. */
bool is_reserved(const char *path);

/* Is it one of lab.mk's own targets? */
bool is_target(const char *name);
