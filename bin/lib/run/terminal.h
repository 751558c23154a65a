/* A pseudo-terminal for a run, on which a line is typed only when the command waits for one. */
#pragma once

#include "run/confine.h"
#include "run/relay.h"

/* Starts as {on_wait, context}. */
struct terminal {
    /* Called when the command waits for input, with all that it printed in SHOWN. It types a line,
     * or returns false to end the run. Unless CERTAIN, the command may yet go on by itself: then it
     * may also do neither, and is called again once more is shown or the command has stayed idle.
     */
    bool (*on_wait)(void *context, bool certain);
    void *context;

    struct text shown; /* on both streams since the last line was typed, without its echo */
    bool unread;       /* after the run: it never began to read the last line */
    double doubted;    /* seconds spent on giving an idle command the benefit of the doubt */

    int keyboard, device; /* our end, and the command's */
    struct text line;     /* being typed */
    size_t sent;
    struct text echo; /* what may come back of the last keys, at ECHO_AT in SHOWN */
    size_t echo_at, offered;
    bool echo_is_optional;
    double patience, last_look, last_event, idle;
};

/* For ON_WAIT. LINE has no line end, and NULL is the end of input. Empties SHOWN. */
void terminal_type(struct terminal *terminal, const char *line);

/* Tells programs to print plain text there, without colours or cursor movements. */
void terminal_describe(struct list *environment);

/* The rest is for run.c. Returns the descriptor to hand to the command, which has SECONDS to run.
 */
int terminal_open(struct terminal *terminal, struct relay *screen, const struct sandbox *sandbox,
                  double seconds);

/* How long to leave the command alone before attending to it again. */
double terminal_pause(const struct terminal *terminal);

/* Types if the command waits. Returns whether the run goes on. */
bool terminal_attend(struct terminal *terminal, struct relay *screen);

void terminal_close(struct terminal *terminal);
