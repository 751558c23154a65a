/* The instructor's programs, right and faulty, on which a student's tests are tried. */
#pragma once

#include "base/base.h"

struct program {
    const char *source; /* as the instructor named it */
    const char *hint;
    struct list files; /* entries, as the build left them */
};

/* RIGHT is a file or a folder. BUILD, which may be NULL, is a shell command that runs in SCRATCH.
 * Dies if it fails. */
struct program *program_right(const char *right, const char *build, const char *scratch);

/* One for each entry of FOLDER: a file that takes RIGHT's place, or a folder that is laid over it.
 */
struct list programs_faulty(const char *folder, const char *right, const char *build,
                            const char *scratch);

/* Makes PLACE hold PROGRAM alone, with fixed times. A compiled file gets a random tail, so that no
 * test can rest on its size or its digest. */
void program_install(const struct program *program, const char *place);

/* COMMAND, with each word that names one of PROGRAM's files or folders pointed at PLACE. */
struct list program_command(const struct program *program, struct list command, const char *place);
