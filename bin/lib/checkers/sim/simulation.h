/* One design, compiled and simulated as student code. */
#pragma once

#include "checkers/sim/simulator.h"

/* Dies if there is none of that name, or if this machine lacks one of its tools. */
const struct simulator *simulator_find(const char *name);

struct simulation {
    const char *failure;             /* one line; NULL after a clean run */
    struct text compiled, simulated; /* what each stage printed */
};

/* TESTBENCHES are paths of our own, compiled after DESIGN's sources. The student's limits are those
 * of the simulation proper. Of all that is written, only the design's own files reach work/. */
struct simulation simulation_run(struct student *student, const struct simulator *simulator,
                                 struct design design, struct list testbenches);
