/* Folding a checker's lines into a record. */
#pragma once

#include "score/record.h"

struct tally {
    struct record *record;
    points expected;     /* what the checks must total: points plus extra */
    const char *source;  /* where the lines come from, for messages */
    struct excerpt *log; /* takes every other line */
    struct list folders; /* prefixes cut from notes, so that feedback is the same anywhere */
    const char *refusal; /* the first line that was not acceptable, and why */
    void (*echo)(const char *data, size_t size); /* if set, gets a copy of what LOG takes */

    struct text line;
    long line_number;
    bool overlong;
    double offered; /* the maxima so far, unrounded */
    size_t note_bytes;
    struct check *weightless_miss;
};

/* Takes bytes in any portions; CONTEXT is the tally, so that this can be a run's sink. */
void tally_feed(void *context, const char *data, size_t size);

void tally_note(struct tally *tally, const char *note);

/* The lines are all there: makes the record an error unless they were sound and add up. */
void tally_finish(struct tally *tally);

/* The checker was stopped: checks so far count, and the rest is 0 for REASON. */
void tally_cut(struct tally *tally, const char *reason);
