/* Where an action's commands run: a container of an engine that has its image, or the confined
 * host. Each case gets an empty one. */
#pragma once

#include "checkers/env/engine.h"

struct box {
    struct student *student;
    const char *description; /* such as "the confined host" */
    const char *copy_to;
    const char *home;           /* the host folder that replaces copyTo in commands; or NULL */
    struct container container; /* it has no engine on the host */
};

/* REQUESTED is "host", "docker", "podman", or NULL for the first that works. IMAGE is NULL for an
 * action that is a plain command. */
struct box *box_choose(const char *requested, const char *image, const char *copy_to,
                       bool unconfined);

/* The host folder that replaces /tmp, which confined code may not write; or NULL. */
const char *box_temporary(const struct box *box);

void box_empty(struct box *box);
void box_put(struct box *box, struct list entries);
bool box_remove(struct box *box, const char *name); /* false if student code has prevented it */

bool is_shell_script(const struct entry *script);

/* After a run that ended with STATUS: it is a fault if the host lacks what COMMAND, or one of the
 * environment's SCRIPTS that it names, tried to run. */
void box_blame(const struct box *box, const char *command, struct list scripts, int status,
               const char *printed);

/* RUN has the sinks, and the variables that COMMAND needs. A missing tool is a fault. */
struct ending box_run(struct box *box, const char *command, struct run run);
