/* Running a JUnit grader: the JDK is made ready, the sources are chosen, and the JVM runs twice as
 * student code, to compile and then to test. */
#pragma once

#include "run/student.h"
#include "score/points.h"

struct jdk {
    const char *java;
    const char *junit;   /* a class path */
    const char *runner;  /* the folder of its classes */
    const char *patch;   /* JUnit as it runs: our one replaced class, then its jars */
    const char *modules; /* those that tests may use */
    const char *archive; /* of the compiler's classes, which halves its start; or NULL */
    int version;
};

/* Dies if the JDK or JUnit is missing. Lets STUDENT read them. */
struct jdk jdk_prepare(struct student *student);

/* Moves STUDENT to a copy of work/ that holds no grader, with the instructor's data files under
 * their plain names. Returns what the runner's Compile reads. */
struct list java_stage(struct student *student, struct list graders);

/* "Grader" for "checks/Grader.java". */
char *java_class_of(const char *path);

/* Returns the classes. If there are none, sets FAILURE to what the student is told. */
struct text java_compile(struct student *student, const struct jdk *jdk, struct list sources,
                         const char **failure);

/* Returns the runner's report; or null, with FAILURE set, unless one came with the right seal.
 * GRADERS are class names, the one to run first. SECONDS, unless 0, limits the tests' CPU time.
 * If the weights do not total DUE, the report says whether student code chose the rows. */
jv java_test(struct student *student, const struct jdk *jdk, struct text classes,
             struct list graders, points due, double seconds, const char **failure);
