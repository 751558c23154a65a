/* The two runs of the JVM, both as student code: the compiler, and then the tests. */
#pragma once

#include "base/json.h"
#include "checkers/java/jdk.h"
#include "score/points.h"

/* Returns the classes. If there are none, sets FAILURE to what the student is told. */
struct text java_compile(struct student *student, const struct jdk *jdk, struct list sources,
                         const char **failure);

/* Returns the runner's report; or null, with FAILURE set, unless one came with the right seal.
 * GRADERS are class names, the one to run first. SECONDS, unless 0, limits the tests' CPU time.
 * If the weights do not total DUE, the report says whether student code chose the rows. */
jv java_test(struct student *student, const struct jdk *jdk, struct text classes,
             struct list graders, points due, double seconds, const char **failure);
