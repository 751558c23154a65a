/* Protecting a checker that reads work/. A link that leads out of it could show the checker its own
 * answers, and a named pipe could block it. While no student code runs, each is therefore a link to
 * nowhere, which remembers what it was. */
#pragma once

#include "run/walk.h"

/* What one run knows of the links and pipes in its folders. */
struct links {
    const char *step; /* the folder of the step whose other runs share them; or NULL */
    int presence;     /* holds a shared lock there, by which those runs know of each other */
    jv checkers;      /* by path, those that the checker made, which stay as they are */
    bool last;        /* no other run is left */
};

/* Before the run: begin, rearm everything, share. */
struct links links_begin(const char *step);
void links_rearm(struct links *links, const struct found *found);
void links_share(const struct links *links);

/* After it: leave, disarm everything, end. */
void links_leave(struct links *links);
void links_disarm(const struct links *links, const struct found *found);
void links_end(struct links *links);

/* The target of the link NAME in the open FOLDER, which the caller frees; "" for anything else. */
char *link_target(int folder, const char *name);
