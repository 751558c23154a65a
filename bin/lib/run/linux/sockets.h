/* Keeping confined code to its own sockets where it shares the machine's network. Its seccomp
 * filter sends us each call that makes a socket or names an address. */
#pragma once

#include "run/linux/filter-kinds.h"
#include "run/sandbox.h"

/* What is listening now: ports as numbers, abstract sockets as "@NAME", others by their path. */
struct list sockets_in_use(void);

/* Returns our end of a pair whose other end is HANDOVER; -1 if this kernel cannot watch. */
int sockets_open_handover(void);
bool sockets_send_listener(int listener);
int sockets_receive_listener(int channel);

/* If not, only our reading of an address keeps a connection from a service. */
bool sockets_can_filter_tcp(void);

/* Answers one call. */
void sockets_serve(const struct sandbox *sandbox);
