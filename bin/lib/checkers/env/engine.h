/* A container, through the command line that docker and podman share. */
#pragma once

#include "run/student.h"

struct container {
    struct student *student; /* its limits hold in the container too */
    const char *engine, *image, *folder;
    const char *name; /* NULL until it is started */
};

bool engine_has_image(const char *engine, const char *image);

/* Replaces the container by a new one. The last is removed when the program ends. */
void engine_restart(struct container *container);

void engine_put(struct container *container, struct list entries);
bool engine_remove(struct container *container, const char *name);
struct ending engine_run(struct container *container, struct run run);
