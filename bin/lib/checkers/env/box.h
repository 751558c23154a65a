/* Where an action's commands run: a container of an engine that has its image, or the confined
 * host. Each case gets an empty one. */
#pragma once

#include "base/entry.h"
#include "run/student.h"

struct box {
    struct student *student; /* its limits hold in a container too */
    const char *engine;      /* docker or podman; NULL for the host */
    const char *image, *copy_to;
    const char *container; /* while there is one */
};

/* WISH is "host", "docker", "podman", or NULL for the first that serves. IMAGE is NULL for an
 * action that is a plain command. */
struct box *box_choose(const char *wish, const char *image, const char *copy_to, bool unconfined);

/* "docker", "the confined host" ... */
const char *box_description(const struct box *box);

/* What copyTo stands for, where that is another path; or NULL. */
const char *box_home(const struct box *box);

/* The same for /tmp, which confined code may not write. */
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
