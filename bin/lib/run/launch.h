/* What to run, and starting it. */
#pragma once

#include "run/confine.h"
#include "run/meter.h"
#include "run/relay.h"
#include "run/step.h"
#include "run/terminal.h"

struct run {
    struct list argv, environment;
    const char *folder;
    int input;               /* a descriptor; -1 for none */
    const struct text *feed; /* if set, the input instead */
    struct sink out, err;
    bool merged;               /* both streams go to OUT, in the order written */
    struct terminal *terminal; /* if set, all three streams instead */
    struct limits limits;
    struct sandbox *sandbox; /* confinement, or NULL */

    void (*meanwhile)(void); /* if set, called several times a second */

    bool trusted; /* not student code, so it stays in our process group */

    /* For a checker: written to FACTS_FILE, together with the identity of its two streams. */
    const struct step_facts *facts;
    const char *facts_file;

    /* A descriptor above 2, or 0. On it 'r' restarts the time and output budgets, 'p' pauses the
     * wall clock until that or 'g', and 'd' or its end ends the run. 'h' hands over what the
     * checker has put in work/, and is then answered with a line end. */
    int control, answers;
};

/* The child; or -1, with ENDING saying why the command could not be started. */
pid_t launch(const struct run *run, const int streams[3], struct ending *ending);
