/* What the program that compiles the seccomp filters shares with the code that loads them. */
#pragma once

/* What a filter does about sockets. NO_INTERNET and NO_SOCKETS are for kernels that cannot send us
 * calls. NO_QUEUES is loaded on top of another, and only refuses POSIX message queues. */
enum filter_kind { UNWATCHED, WATCHED, NO_INTERNET, NO_SOCKETS, NO_QUEUES, FILTER_KINDS };

/* The filter lets sendmsg through on this descriptor, which is above any that confined code can
 * have, so that the child can hand us the filter's listener. */
enum { HANDOVER = 4095 };
