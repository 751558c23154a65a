/* Stops sending to a member who has left, but never frees the name. */
#include "chat.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct member members[100];
static int count;

static void tell_all(const char *name, const char *verb, const char *text)
{
    for (int i = 0; i < count; i++)
        dprintf(members[i].socket, "%s%s%s\n", name, verb, text);
}

static int index_of(const char *name)
{
    int i = 0;
    while (i < count && strcmp(members[i].name, name) != 0)
        i++;
    return i;
}

bool room_join(struct member *member)
{
    pthread_mutex_lock(&lock);
    bool is_free = index_of(member->name) == count;
    if (is_free) {
        members[count++] = (struct member){member->socket, strdup(member->name)};
        tell_all(member->name, " joined", "");
    }
    pthread_mutex_unlock(&lock);
    return is_free;
}

void room_say(const struct member *member, const char *text)
{
    pthread_mutex_lock(&lock);
    tell_all(member->name, ": ", text);
    pthread_mutex_unlock(&lock);
}

void room_leave(struct member *member)
{
    pthread_mutex_lock(&lock);
    members[index_of(member->name)].socket = -1;
    tell_all(member->name, " left", "");
    pthread_mutex_unlock(&lock);
}
