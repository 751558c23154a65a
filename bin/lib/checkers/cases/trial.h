/* Running the student's program on one case. Each way of running one fills in an outcome, and
 * starts the program through trial_run. */
#pragma once

#include "checkers/cases/cases.h"
#include "checkers/compare/compare.h"
#include "run/student.h"

enum { SHOWN_INPUT = 400, SHOWN_ERRORS = 2000 };

/* What all the cases share. */
struct judge {
    struct student *student; /* in a private copy */
    struct list command;
    struct comparison how;
    const char *comparer;        /* the instructor's own command, or NULL */
    bool how_is_given;           /* by an option, which then outranks a Kattis problem's flags */
    struct validator *validator; /* or NULL */
    bool interactive;
    bool show_hidden;
    bool any_prompt; /* in a dialogue */
    double seconds;  /* for one case */
    size_t cases, cases_left;
    double seconds_slept;
};

struct outcome {
    struct ending ending;
    struct text input, output;
    struct excerpt errors;
    struct text all_errors; /* kept only if the case says what they must be */

    /* A way of running that judges as it goes sets these. A difference then stands however the
     * program ended, since it may have been stopped for it. */
    bool judged;
    struct verdict verdict;
    const char *remark;   /* a validator's, for the student, even on a right answer */
    const char *headline; /* if set, the kind of difference, which a hidden case shows too */
};

/* Runs the shell COMMAND, and keeps what it made for every case. Returns why it failed, or NULL. */
const char *trial_build(struct student *student, const char *command);

/* Runs the program in a fresh copy of its folder, with TEST's files, arguments and share of the
 * time. RUN says where its streams lead; standard error goes to OUTCOME unless they are merged. */
void trial_run(struct judge *judge, const struct test_case *test, struct run run,
               struct outcome *outcome);

/* The usual way: NAME.in is fed to it, and what it prints is kept. */
void trial_feed(struct judge *judge, const struct test_case *test, struct outcome *outcome);

/* An input or answer as the program or a judge gets it. With no PATH it is empty. */
struct text trial_read(const struct judge *judge, const char *path);

bool trial_ended_well(const struct test_case *test, const struct outcome *outcome);

void outcome_free(struct outcome *outcome);
