/* What the program that compiles the seccomp filters shares with the code that loads them. */
#pragma once

/* What a filter does about sockets. A signal can interrupt a call that is sent to us, so sending is
 * watched only where there is a service to keep it from. NO_INTERNET and NO_SOCKETS are for kernels
 * that cannot send us calls. The last two are loaded on top of another, and only refuse POSIX
 * message queues, or reaching into another process. */
enum filter_kind {
    UNWATCHED,
    WATCHED,
    WATCHED_BUT_SENDING,
    NO_INTERNET,
    NO_SOCKETS,
    NO_QUEUES,
    NO_TRACING,
    FILTER_KINDS
};

/* The filter lets sendmsg through on this descriptor, which is above any that confined code can
 * have, so that the child can hand us the filter's listener. */
enum { HANDOVER = 4095 };
