/* The answers that `make selftest` grades. Each lives in eval/.selftest/answers/NAME, and its
 * records go to eval/.selftest/graded/NAME. */
#pragma once

#include "lab/lab.h"

enum trial_kind { SOLUTION, SOLUTION_AGAIN, TEMPLATES, EMPTY, GARBLED, MISSING, WRONG };

struct trial {
    enum trial_kind kind;
    const char *name;        /* safe in a target's name */
    const char *label;       /* for people */
    const char *wrong;       /* the folder under wrong/, for WRONG */
    const struct step *step; /* whose files are spoiled, for EMPTY and GARBLED */
    const char *missing;     /* the file or folder that is left out, for MISSING */
};

/* The solution comes first. */
struct list lab_trials(const struct lab *lab);

struct list trial_files(const struct lab *lab, const struct trial *trial);

char *selftest_path(const struct lab *lab, const char *name);

/* Never NULL: a step that left no record gets an error. */
const struct record *trial_record(const struct lab *lab, const struct trial *trial,
                                  struct step *step);
