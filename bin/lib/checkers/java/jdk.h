/* The JDK, JUnit and our runner, made ready for student code to use. */
#pragma once

#include "run/student.h"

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
