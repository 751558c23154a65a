/* What the parts of the server offer each other. */
#ifndef CHAT_H
#define CHAT_H

#include <stdbool.h>

enum { PORT = 7341 };

struct member {
    int socket;
    const char *name;
    struct member *next;
};

/* A socket that listens on PORT. From then on, writing to a client who has gone fails with EPIPE
 * instead of ending the program. */
int listen_for_clients(void);

/* Any thread may call these at any time. A member's memory stays the caller's. */

/* Adds MEMBER and tells everyone; or returns false, if the name is taken. */
bool room_join(struct member *member);

/* Sends everyone what MEMBER said. TEXT has no newline. */
void room_say(const struct member *member, const char *text);

/* Removes MEMBER and tells the others. */
void room_leave(struct member *member);

#endif
