/* Where an action's commands run: a container of an engine that has its image, or the confined
 * host. Each case gets an empty one. */
#pragma once

#include "checkers/env/engine.h"

struct box {
    struct student *student;
    const char *description; /* such as "the confined host" */
    const char *copy_to;
    const char *work;           /* on the host, even for a container */
    const char *home;           /* the host folder that replaces copyTo in commands; or NULL */
    struct container container; /* it has no engine on the host */
};

/* REQUESTED is "host", "docker", "podman", or NULL for the first that works. IMAGE is NULL for an
 * action that is a plain command. */
struct box *box_choose(const char *requested, const char *image, const char *copy_to,
                       bool unconfined);

void box_empty(struct box *box);

/* These follow no link, and clear away whatever student code has left in a file's way. */
void box_put(const struct box *box, struct list entries);
void box_remove(const struct box *box, const char *name);

/* All that student code can have written to. Unconfined code has no /tmp of its own. */
struct list box_writable_places(const struct box *box);

/* Removes the links whose target is named as one of ENTRIES is; or with ALL, every link. */
void box_remove_links(const struct box *box, struct list entries, bool all);

/* After COMMAND has failed: it is a fault if the box cannot run anything, or lacks COMMAND's first
 * program or the interpreter of one of the environment's SCRIPTS. */
void box_require_working(struct box *box, const char *command, struct list scripts);

/* RUN has the sinks, and the variables that COMMAND needs. */
struct ending box_run(struct box *box, const char *command, struct run run);
