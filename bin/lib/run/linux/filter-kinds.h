/* What the program that compiles the seccomp filters shares with the code that loads them. */
#pragma once

/* What a filter does about sockets. A signal can interrupt a call that is sent to us, so sending is
 * watched only where there is a service to keep it from. NO_INTERNET and NO_SOCKETS are for kernels
 * that cannot send us calls. NO_QUEUES is loaded on top of another, and only refuses POSIX
 * message queues. */
enum filter_kind {
    UNWATCHED,
    WATCHED,
    WATCHED_BUT_SENDING,
    NO_INTERNET,
    NO_SOCKETS,
    NO_QUEUES,
    FILTER_KINDS
};

/* The filter lets sendmsg through on this descriptor, which is above any that confined code can
 * have, so that the child can hand us the filter's listener. */
enum { HANDOVER = 4095 };

/* A process that is not dumpable cannot be looked into, even by us, so the filter only pretends to
 * obey PR_SET_DUMPABLE unless this is its spare argument. */
enum { CLOSING_MEMORY = 0x6d67 };
