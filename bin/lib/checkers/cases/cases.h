/* A folder of test cases. share/doc/cases.md describes its files. */
#pragma once

#include "checkers/cases/listing.h"
#include "checkers/compare/compare.h"

/* A shell command, or until it has been built the folder of its source. */
struct validator {
    const char *command, *source;
};

struct test_case {
    const char *name;           /* within the folder */
    const char *input, *answer; /* paths; there may be no input */
    const char *files;          /* a folder of data files, or NULL */
    struct list turns;          /* if ANSWER is a transcript */
    const char *errors;         /* the expected standard error, or NULL if any will do */
    const char *writes;         /* a folder of the files that it must write, or NULL */
    const char *hint;
    struct list arguments;
    int status;
    bool hidden;

    /* What a Kattis problem says, unless the options say otherwise. */
    const struct comparison *how;
    struct validator *validator;
    bool interactive;
    struct list flags; /* for the validator */
    double top_score;  /* that the validator may give; 0 if its scores do not count */
};

/* What one check is given for: a case, or a subfolder's cases, all or nothing. */
struct group {
    const char *name, *hint;
    double weight;
    struct list cases;
    bool takes_least;     /* it earns what its worst case does, which may be a part */
    bool is_weighed;      /* a Kattis problem states its weight */
    struct list requires; /* the names of earlier groups, or of their folders, that must pass */
};

/* The case STEM of LISTING, to be called NAME. Dies if it is incomplete. */
struct test_case *case_read(const struct listing *listing, const char *stem, const char *name);

/* For recording: from now on a case may lack its answer, and names the file that is to hold it. */
void cases_allow_unanswered(void);

/* In natural order. Dies if there is no case, or one is incomplete. */
struct list cases_read(const char *folder);

/* The answers to keep from student code, since outside a step the cases may lie in its folder,
 * WORK. Both paths are absolute. */
struct list cases_answers(const char *work, const char *folder, bool with_inputs);
