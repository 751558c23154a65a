/* Commands in containers, through the command line that docker and podman share. Each command gets
 * a new one, so nothing that it starts or changes outlasts it but two folders of the host's. */
#pragma once

#include "run/student.h"

struct container {
    const struct student *student; /* its limits hold in the container too */
    const char *engine, *image;
    const char *work, *temporary; /* on the host, side by side in a folder of their own */
    const char *folder;           /* where the container has WORK; it has TEMPORARY as /tmp */
    struct list options;
    const char *name; /* NULL while none runs */
};

bool engine_has_image(const char *engine, const char *image);

/* Once, before the first run. */
void engine_prepare(struct container *container);

/* RUN has the sinks, and the variables that COMMAND needs. */
struct ending engine_run(struct container *container, const char *command, struct run run);

/* An engine's failure looks like the command's. After one, this dies unless a container starts, and
 * has PROGRAM if that is not NULL. */
void engine_require_working(struct container *container, const char *program);
