/* In a secret step, which files students could have had anyway, and whether student code has been
 * given anything else. Once it has, nothing that it leaves or prints is shown. */
#pragma once

#include "base/base.h"

/* Before the checker starts: the files at PATHS, in the step's FOLDER, are open. So are the words
 * of COMMANDS, which the lab spells out. */
void exposure_begin(const char *folder, struct list paths, const char *commands);

/* Is it made of such words alone? If not, the checker may have worked it out from a secret. */
bool command_is_open(const char *command);

/* Is it such a file, unchanged? Is all of work/? Neither, once a secret has been seen. */
bool file_is_open(const char *path);
bool work_is_open(void);

/* After a run that saw only open files: what it left in work/ is open too. */
void exposure_keep_work(void);

/* Before a run that may see anything else. */
void exposure_end(void);
