/* A private copy of a folder. Links are copied, and never followed. */
#pragma once

#include "base/base.h"

struct mirror {
    const char *original, *copy;
    struct list without; /* absolute paths in the original that the copy lacks */
    struct list files;   /* the copy's, when it last equalled the original */
    struct text state;   /* their sizes and times then */
};

/* Dies if ORIGINAL is too large to copy. */
struct mirror mirror_open(const char *original, const char *copy, struct list without,
                          double most_mib);

/* Undoes any change to the copy. */
void mirror_restore(struct mirror *mirror);

/* Carries the copy's changes to the original. It removes only files that were copied, so nothing
 * that appeared there meanwhile is lost. */
void mirror_keep(struct mirror *mirror);

/* ARGV, with absolute paths in the original pointed at the copy. */
struct list mirror_translate(const struct mirror *mirror, struct list argv);
