/* A private copy of a folder. Links are copied, and never followed. */
#pragma once

#include "base/base.h"

struct mirror {
    const char *original, *copy;
    struct list without; /* absolute paths in the original that the copy lacks */
    struct list copied;  /* the original's entries, when the copy last equalled it */
    struct text state;   /* the copy's sizes and times then */
};

/* Dies if ORIGINAL is too large to copy. */
struct mirror mirror_open(const char *original, const char *copy, struct list without,
                          double most_mib);

/* Undoes any change to the copy. */
void mirror_restore(struct mirror *mirror);

/* Carries the copy's changes to the original. Whatever was added or changed there meanwhile
 * stays. */
void mirror_keep(struct mirror *mirror);

/* ARGV, with absolute paths in the original pointed at the copy. */
struct list mirror_translate(const struct mirror *mirror, struct list argv);
