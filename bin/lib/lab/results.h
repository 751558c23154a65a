/* A lab's results: which records grade-merge is given, and what becomes of its output. */
#pragma once

#include "lab/lab.h"

#define RESULTS_MESSAGE "eval/.reported/message.txt"

/* The record that grade-merge reads, under OUT: the stored one, or where students must be told
 * something else, an amended copy. */
const char *results_source(const struct lab *lab, const struct step *step);

/* Runs COMMAND, a grade-merge, applies the policies and stores the results. A step without a
 * current record is a fault, unless the lab keeps going, where it scores zero. */
void results_make(const struct lab *lab, struct list command);

bool results_are_current(const struct lab *lab);

/* Does a step count as the lab's or the machine's fault in them? */
bool results_have_fault(const struct lab *lab);

jv lab_apply_policies(const struct lab *lab, jv results, jv metadata);
