/* What recording would change in a case, on its way from the checker that ran the solution to the
 * instructor's own files. */
#pragma once

#include "base/base.h"

/* With no files and no problem, it says that the case is right as it stands. */
struct proposal {
    const char *name;    /* the case's path, without an ending */
    struct list sources; /* entries: each of its files as it was, with a digest for content */
    struct list files;   /* entries to write, all or none */
    const char *doubt;   /* why the instructor must agree first, or NULL */
    const char *problem; /* why it cannot be recorded, or NULL */
};

/* Adds it to FOLDER, with its paths relative to ROOT if they lie there. */
void proposal_store(const struct proposal *proposal, const char *folder, const char *root);
struct list proposals_load(const char *folder);

/* Shows every change as a diff, and makes those that are in no doubt; with OVERWRITE, all. CONSENT
 * is how the user asks for that. Returns whether every case is now recorded. */
bool proposals_apply(struct list proposals, bool overwrite, const char *consent);
