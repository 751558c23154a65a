/* Starting a program. */
#pragma once

#include "base/file.h"
#include "base/folder.h"

struct spawn {
    const char *program; /* a path, taken from FOLDER if relative */
    struct list argv, environment;
    const char *folder; /* NULL: ours */
    int streams[3];     /* no other descriptor reaches the program */
    /* Runs in the child, last before the program, and in our memory: it may only make system calls.
     * Returns what it could not do, with errno set. */
    const char *(*prepare)(void *context);
    void *context;
};

/* The child, or -1 with errno set if the program itself could not be executed. Dies if the machine
 * refused anything before that. */
pid_t spawn_start(const struct spawn *spawn);

/* Runs a trusted tool from PATH to its end, and returns its status as a shell would. With no
 * STREAMS it reads and prints nothing. */
int spawn_wait(struct list argv, const int *streams);

/* The name or path of the Python that runs tests and student code: PYTHON, or else the system's. */
const char *python_interpreter(void);

int spawn_status(int wait_status);

/* A pipe that no program inherits unless it is handed one end. */
void spawn_pipe(int ends[2]);

/* Our environment without make's own variables and those set on make's command line. */
struct list environment_without_make(void);
void environment_set(struct list *environment, const char *name, const char *value);
void environment_drop(struct list *environment, const char *prefix);
