/* Running a command within limits until its whole process tree has ended. Knows nothing of scores.
 */
#pragma once

#include "base/list.h"
#include "base/text.h"
#include "run/step.h"

/* Zero means no limit. */
struct limits {
    double seconds;  /* of CPU, over the whole tree; the wall-clock backstop follows from it */
    double deadline; /* of wall clock, however busy the machine is */
    double memory_mib, output_mib, disk_mib;
    int tasks; /* processes and threads */
};

/* Where an output stream goes: to TAKE if it is set, or else to the descriptor. */
struct sink {
    void (*take)(void *context, const char *data, size_t size);
    void *context;
    int descriptor;
    bool unlimited; /* it keeps a bounded excerpt, so the output limit need not apply */
};

struct cell;

struct run {
    struct list argv, environment;
    const char *folder;
    int input;               /* a descriptor; -1 for none */
    const struct text *feed; /* if set, the input instead */
    struct sink out, err;
    bool merged; /* both streams go to OUT, in the order written */
    struct limits limits;
    struct cell *cell; /* confinement, or NULL */

    bool trusted; /* not student code, so it stays in our process group */

    /* For a checker: written to FACTS_FILE, together with the identity of its two streams. */
    const struct step_facts *facts;
    const char *facts_file;

    /* A descriptor above 2, or 0. On it 'r' restarts the time and output budgets, 'p' pauses the
     * wall clock, and its end ends the run. */
    int control;
};

enum ending_kind {
    EXITED,
    OUT_OF_TIME,
    CUT_SHORT, /* by the wall clock */
    OVER_LIMIT,
    NOT_STARTABLE, /* a path that is missing or not a program */
    NO_SUCH_TOOL,  /* a bare name that is not on PATH */
};

struct ending {
    enum ending_kind kind;
    int status;        /* as timeout(1) would exit */
    const char *words; /* "crashed: segmentation fault"; "" for success */
};

struct ending run_command(const struct run *run);

/* Is DESCRIPTOR still one of the checker's own two streams? */
bool run_is_checkers_stream(int descriptor);

/* Do our two output streams end up in one place, where the order of what is written matters? */
bool run_streams_meet(void);

/* A sink's TAKE that keeps everything, in a struct text. */
void sink_to_text(void *text, const char *data, size_t size);
