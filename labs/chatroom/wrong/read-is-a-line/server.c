/* Takes whatever one read gives for one line. */
#include "chat.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static bool read_line(int client, char line[100])
{
    ssize_t size = read(client, line, 100);
    if (size > 0)
        line[size - 1] = '\0';
    return size > 0;
}

static void *converse(void *client)
{
    char name[100], line[100];
    struct member member = {(int)(intptr_t)client, name};
    if (read_line(member.socket, name) && room_join(&member)) {
        while (read_line(member.socket, line))
            room_say(&member, line);
        room_leave(&member);
    } else {
        dprintf(member.socket, "name taken\n");
    }
    close(member.socket);
    return NULL;
}

int main(void)
{
    pthread_t thread;
    for (int listener = listen_for_clients();;)
        pthread_create(&thread, NULL, converse, (void *)(intptr_t)accept(listener, NULL, NULL));
}
