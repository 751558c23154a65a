/* Running a JUnit grader: the JDK is made ready, the sources are chosen, and the JVM runs as
 * student code, once to compile and then until every test has had its turn. */
#pragma once

#include "run/student.h"
#include "score/points.h"

enum { FIRST_JDK_TO_DENY_NATIVE_CODE = 24 };

struct jdk {
    const char *java;
    const char *junit;     /* a class path */
    bool jupiter;          /* it has JUnit 5 as well as 4 */
    struct list libraries; /* the lab's own jars */
    const char *runner;    /* a jar of the runner and JUnit */
    const char *patch;     /* for java.base, where that cannot deny native code */
    const char *agent;     /* which closes a confined JVM's memory; or NULL */
    const char *modules;   /* those that tests may use */
    const char *archive;   /* of the compiler's classes, which halves its start; or NULL */
    int version;
};

/* Dies if the JDK, or the JUnit that GRADERS use, is missing. Lets STUDENT read them and
 * the lab's LIBRARIES. */
struct jdk jdk_prepare(struct student *student, struct list graders, struct list libraries);

/* Moves STUDENT to a copy of work/ that holds no grader, with the instructor's data files under
 * their plain names. Returns what the runner's Compile reads. */
struct list java_stage(struct student *student, struct list graders);

/* Returns the classes. If there are none, sets FAILURE to what the student is told. */
struct text java_compile(struct student *student, const struct jdk *jdk, struct list sources,
                         const char **failure);

/* Returns the runner's sealed report; or null, with FAILURE set, if the tests could not be run.
 * SECONDS, unless 0, limits the tests' CPU time. If the weights do not total DUE, the report says
 * whether student code chose the rows. */
jv java_test(struct student *student, const struct jdk *jdk, struct text classes, points due,
             double seconds, const char **failure);
