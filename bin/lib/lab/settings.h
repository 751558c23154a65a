/* Reading a lab's settings, one at a time. validate.c judges them together. */
#pragma once

#include "lab/lab.h"

/* Dies on a name that is not a setting but was surely meant as one. */
void settings_check_names(const struct lab *lab);

struct step *settings_read_step(const struct lab *lab, const char *name);

/* The paths that SETTING lists, each inside the lab. */
struct list settings_paths(const struct lab *lab, const char *setting);

void lab_validate(const struct lab *lab);
