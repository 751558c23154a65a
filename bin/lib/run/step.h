/* What a checker, and each of our programs under it, is told about its step: the JSON file that
 * GRADE_STEP names. Its members are those of step_facts, and of its isolation. A file name that is
 * not UTF-8 is an array of its bytes. */
#pragma once

#include "run/sandbox.h"

/* The folder beside work/ that holds what a step's confined runs write elsewhere. */
#define STEP_TEMPORARY ".tmp"

/* The one that holds the notebooks' tests. No course's module or folder has such a name. */
#define STEP_TESTS ".tests"

/* Zero, NULL and empty mean that it is not known, or does not apply. */
struct step_facts {
    const char *work; /* GRADE_WORK: the absolute path of work/; NULL outside a lab */
    struct list starts_from, accepts, consumes;
    struct list provided;  /* the files in work/ that are the instructor's */
    struct list templates; /* the names of the student's files that have one */

    double seconds;               /* of CPU, for the whole step */
    double deadline;              /* of wall clock: the step's share of TIME_LIMIT */
    double memory, disk, printed; /* MiB for each run of student code */
    double processes;

    bool confined, network;
    struct list reads;          /* absolute */
    struct isolation isolation; /* if it is confined */

    bool secret; /* what student code prints is for staff alone */

    const char *probes;    /* while its tools are being noted: the folder that notices them */
    const char *live;      /* while someone watches it: the file of run/live.h */
    const char *proposals; /* under `make record`: the folder for run/proposal.h */

    struct list streams; /* identifies the checker's two pipes, which student code must not get */
};

/* Read once. All zero outside a step. */
const struct step_facts *step_facts(void);

/* Writes FACTS to PATH, which must be out of student code's reach, and names it in ENVIRONMENT. */
void step_facts_give(const struct step_facts *facts, const char *path, struct list *environment);

char *stream_identity(int descriptor); /* as in STREAMS */
bool is_checkers_stream(int descriptor);

/* Do our two output streams end up in one place, where the order of what is written matters? */
bool streams_meet(void);
