#include "chat.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

// BEGIN SOLUTION
/* Held while sending too, so that every member gets the lines in the same order. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct member *members;

static void tell_all(const char *name, const char *verb, const char *text)
{
    for (struct member *member = members; member; member = member->next)
        dprintf(member->socket, "%s%s%s\n", name, verb, text);
}

/* The pointer to the member of that name, or else the null one that ends the list. */
static struct member **place_of(const char *name)
{
    struct member **place = &members;
    while (*place && strcmp((*place)->name, name) != 0)
        place = &(*place)->next;
    return place;
}
// STUB: // TODO: the list of members, and a mutex that guards it.
// END SOLUTION

bool room_join(struct member *member)
{
    // BEGIN SOLUTION
    pthread_mutex_lock(&lock);
    struct member **place = place_of(member->name);
    bool is_free = !*place;
    if (is_free) {
        member->next = NULL;
        *place = member;
        tell_all(member->name, " joined", "");
    }
    pthread_mutex_unlock(&lock);
    return is_free;
    // STUB: return false; // TODO: look for the name and add the member, without unlocking between.
    // END SOLUTION
}

void room_say(const struct member *member, const char *text)
{
    // BEGIN SOLUTION
    pthread_mutex_lock(&lock);
    tell_all(member->name, ": ", text);
    pthread_mutex_unlock(&lock);
    // STUB: // TODO: dprintf writes to a socket as printf does to the terminal.
    // END SOLUTION
}

void room_leave(struct member *member)
{
    // BEGIN SOLUTION
    pthread_mutex_lock(&lock);
    *place_of(member->name) = member->next;
    tell_all(member->name, " left", "");
    pthread_mutex_unlock(&lock);
    // STUB: // TODO: take the member off the list, and tell the others.
    // END SOLUTION
}
