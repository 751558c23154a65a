/* Has no threads, so the second client waits until the first has left. */
#include "chat.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

int main(void)
{
    for (int listener = listen_for_clients();;) {
        char name[100], line[100];
        struct member member = {accept(listener, NULL, NULL), name};
        FILE *input = fdopen(member.socket, "r");
        if (fgets(name, sizeof name, input) && strtok(name, "\n") && room_join(&member)) {
            while (fgets(line, sizeof line, input))
                room_say(&member, strtok(line, "\n"));
            room_leave(&member);
        }
        fclose(input);
    }
}
