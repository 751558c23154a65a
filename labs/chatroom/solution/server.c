#include "chat.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// BEGIN SOLUTION
/* From malloc, and without its newline; NULL once the client has hung up. */
static char *read_line(FILE *input)
{
    char *line = NULL;
    size_t room = 0;
    if (getline(&line, &room, input) < 0) {
        free(line);
        return NULL;
    }
    line[strcspn(line, "\n")] = '\0';
    return line;
}

static void *converse(void *client)
{
    struct member member = {.socket = (int)(intptr_t)client};
    FILE *input = fdopen(member.socket, "r");
    if (!input) {
        close(member.socket);
        return NULL;
    }
    char *name = read_line(input);
    member.name = name;
    if (name && room_join(&member)) {
        for (char *line; (line = read_line(input)); free(line))
            room_say(&member, line);
        room_leave(&member);
    } else if (name) {
        dprintf(member.socket, "name taken\n");
    }
    free(name);
    fclose(input);
    return NULL;
}
// STUB: // TODO: what one client's thread does: read a name, join, pass each line on, and leave.
// END SOLUTION

int main(void)
{
    int listener = listen_for_clients();
    // BEGIN SOLUTION
    for (;;) {
        int client = accept(listener, NULL, NULL);
        if (client < 0)
            continue;
        pthread_t thread;
        if (pthread_create(&thread, NULL, converse, (void *)(intptr_t)client) == 0)
            pthread_detach(thread);
        else
            close(client);
    }
    // STUB: close(listener); // TODO: instead, accept clients for ever, each in a new thread.
    // END SOLUTION
}
