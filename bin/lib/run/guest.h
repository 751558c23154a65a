/* Where we are root, confined code runs as a guest: a uid that nobody else is using. */
#pragma once

#include "base/base.h"

/* A uid that is ours until this program ends; 0 if we are not root. */
uid_t guest_claim(void);

/* A new folder, inside PARENT if given, that only we can list and only GUEST can also pass through.
 */
char *guest_folder(uid_t guest, const char *parent);

/* Is a file's mode all that keeps confined code from reading it? */
bool confine_relies_on_modes(void);

/* What GUEST has left in the temporary folders that all users share. */
struct list guest_strays(uid_t guest);

/* Whether we can take another uid and give it files. */
bool guest_possible(void);
void guest_give(const char *folder, uid_t guest);
const char *guest_become(uid_t guest); /* what it could not do, or NULL */
