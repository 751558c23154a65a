/* A box that is a container, through the command line that docker and podman share. */
#pragma once

#include "checkers/env/box.h"

bool engine_has_image(const char *engine, const char *image);

/* Replaces the box's container by a new one. The last is removed when the program ends. */
void engine_restart(struct box *box);

void engine_put(struct box *box, struct list entries);
bool engine_remove(struct box *box, const char *name);
struct ending engine_run(struct box *box, struct run run);
