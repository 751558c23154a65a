/* Moving bytes between a command's pipes and the outside without ever blocking its supervisor.
 * The command never holds our own descriptors, so it cannot seek, truncate or reopen them. */
#pragma once

#include "base/base.h"

#include <poll.h>

/* Where an output stream goes: to TAKE if it is set, or else to the descriptor. */
struct sink {
    void (*take)(void *context, const char *data, size_t size);
    void *context;
    int descriptor;
    bool unlimited; /* it keeps a bounded excerpt, so the output limit need not apply */
    bool protocol;  /* not for people, so run/live.h gets no copy */
};

/* A sink's TAKE that keeps everything, in a struct text. */
void sink_to_text(void *text, const char *data, size_t size);

struct relay {
    int from; /* -1 once it has ended */
    struct sink to;
    bool feeds_command;      /* FROM is a file, read without moving its position */
    const struct text *feed; /* if set, read instead of FROM */
    off_t position;
    unsigned long long counted;
    size_t size, sent;
    char buffer[65536];
};

/* Each returns the descriptor to hand to the command. */
int relay_open_output(struct relay *relay, struct sink to);
int relay_open_input(struct relay *relay, int file, const struct text *feed);

/* For output that arrives on FROM, which must not block, and is closed with the relay. */
void relay_adopt_output(struct relay *relay, int from, struct sink to);

struct pollfd relay_wants(const struct relay *relay);
void relay_advance(struct relay *relay);

/* For when the command is gone: passes on what it left in the pipe. */
void relay_close(struct relay *relay);
