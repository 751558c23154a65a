/* Where we are root, confined code runs as a guest: a uid that nobody else is using. */
#pragma once

#include "base/base.h"

/* A new folder, inside PARENT if given, that only we can list and only GUEST can also pass through.
 */
char *guest_folder(uid_t guest, const char *parent);

/* What GUEST has left in the folders that all users share. */
struct list guest_strays(uid_t guest);

/* Whether we can take another uid and give it files. */
bool guest_possible(void);

/* A uid that is ours until this program ends. */
uid_t guest_claim(void);

/* Gives GUEST a line in the machine's own /etc/passwd and /etc/group, and returns its name. */
const char *guest_register(uid_t guest);

bool guest_become(uid_t guest);

/* Opens files as USER from now on. Root in a container may not look inside another uid's process,
 * but that uid itself may. */
void look_as(uid_t user, gid_t group);
