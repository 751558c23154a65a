/* Temporary folders that do not outlast a kill for long. The program that makes one holds a lock on
 * it, which the kernel drops however that program ends. */
#pragma once

#include "base/folder.h"

/* A new folder in PARENT, for its owner alone. The caller removes or renames it. */
char *scratch_make(const char *parent);

/* The name in PARENT of this user's link to the folder TARGET, which must exist before the link. */
char *scratch_link_name(const char *parent, const char *target);

/* Removes from PARENT this user's folders that no program holds, and links that lead nowhere. What
 * cannot be removed is left. It reads all of PARENT, so it is not for every step. */
void scratch_sweep_in(const char *parent);

/* The same in TMPDIR, /tmp and /dev/shm. */
void scratch_sweep(void);
