/* Keeping confined code to its own sockets where it shares the machine's network. Its seccomp
 * filter sends us each call that makes a socket or names an address. */
#pragma once

#include "run/sandbox.h"

/* What a filter does about sockets. NO_INTERNET and NO_SOCKETS are for kernels that cannot send us
 * calls. NO_QUEUES is loaded on top of another, and only refuses POSIX message queues. */
enum filter_kind { UNWATCHED, WATCHED, NO_INTERNET, NO_SOCKETS, NO_QUEUES, FILTER_KINDS };

/* The filter lets sendmsg through on this descriptor, which is above any that confined code can
 * have, so that the child can hand us the filter's listener. */
enum { HANDOVER = 4095 };

/* What is listening now: ports as numbers, abstract sockets as "@NAME", others by their path. */
struct list sockets_in_use(void);

/* Returns our end of a pair whose other end is HANDOVER; -1 if this kernel cannot watch. */
int sockets_open_handover(void);
bool sockets_send_listener(int listener);
int sockets_receive_listener(int channel);

/* Answers one call. */
void sockets_serve(const struct sandbox *sandbox);
