/* Asking make about the lab's own makefiles, without running anything: see mk/inspect.mk. */
#pragma once

#include "lab/lab.h"

/* What a dry run prints after the settings, and for the goal mg-divider. */
#define END_OF_SETTINGS ": mg-settings\n"
#define DIVIDER ": mg-divider\n"

/* Is any word of TEXT a path in solution/, wrong/ or hidden/? */
bool names_staffs_file(const char *text);

/* Can make take PATH as a target of the lab's own rules? */
bool rules_may_build(const struct lab *lab, const char *path);

/* What make prints when it is asked, in FOLDER, to remake everything for ARGUMENTS. */
const char *rules_dry_run(const struct lab *lab, const char *folder, struct list arguments);

/* Those of PATHS that hold anything which a rule makes from the staff's files, PUBLISH aside. */
struct list rules_secret_products(const struct lab *lab, struct list paths);

/* What make says of building GOAL, which names its prerequisites and holds their recipes. */
const char *rules_account(const struct lab *lab, const char *goal);

/* The targets that the lab's own rules make on the way to GOALS, these included. */
struct list rules_targets(const struct lab *lab, struct list goals);
