/* Reading a lab's settings, one at a time. */
#pragma once

#include "lab/lab.h"

/* Dies on a name that is not a setting but was surely meant as one. */
void settings_check_names(const struct lab *lab, struct list names);

struct step *settings_read_step(const struct lab *whole, const char *name);

/* The paths that SETTING lists, each inside the lab. */
struct list settings_paths(const struct lab *lab, const char *setting);

/* Dies if a checker's points are stated neither by a setting nor by a notebook. */
void settings_require_points(const struct lab *lab);
