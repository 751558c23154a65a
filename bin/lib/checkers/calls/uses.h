/* What a student's files take from outside themselves, as their compiler or parser sees it. Every
 * tool runs as student code, since a source file can make a compiler read any file. */
#pragma once

#include "run/student.h"

/* A use of `math.sqrt` is also listed as one of `math`, so that names need only be compared. */
struct use {
    const char *name;  /* with dots between its parts */
    const char *place; /* FILE:LINE, or FILE */
};

struct search {
    struct student *student;
    const char *readable; /* a folder that student code can only read */
    struct list flags;    /* for the compiler */
    struct list uses;
    const char *failure; /* why the files could not be read; nothing more runs once it is set */
};

/* Each adds the uses in FILES. */
void uses_in_c(struct search *search, struct list files); /* and C++ */
void uses_in_python(struct search *search, struct list files);
void uses_in_java(struct search *search, struct list files);

/* What a tool printed, line by line. FEED, which may be NULL, is its input. */
struct list search_run(struct search *search, struct list argv, const struct text *feed);

/* NAME as uses have it: "std::vector<int>::at" is "vector.at". */
char *plain_name(const char *name);
