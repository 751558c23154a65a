/* A regrade's marks by person, and the sheets that we make of them. */
#pragma once

#include "class/regrade.h"

struct grade {
    const struct person *person;
    const struct member *member;
    enum score_status status;
    points total, adjustment, *steps; /* NO_SCORE where there is none */
    const char *marks;                /* those given by hand, with their reasons; or "" */
};

struct book {
    struct regrade regrade;
    struct list grades; /* everyone in a group has their own */
};

struct book book_read(const char *folder);

/* The status of someone in the roster file who handed in nothing. */
#define ABSENT "absent"

const char *score_text(points score); /* "" for NO_SCORE */

/* id, name, each step, the policies' adjustment if they made any, total, status, and the marks
 * given by hand if there are any. */
struct text book_sheet(const struct book *book);

/* What Canvas imports as the assignment TITLE. Reports each student whom it leaves out. */
struct text book_canvas_sheet(const struct book *book, const char *title);
