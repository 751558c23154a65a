/* Whose each of a lab's files is. */
#pragma once

#include "lab/lab.h"

/* Is it declared in some step's starts_from? Does some step's accepts take it? */
bool is_source(const struct lab *lab, const char *name);
bool is_accepted(const struct lab *lab, const char *name);

/* Is it one of the instructor's files, or an output, which in an upload has its flat name? */
bool belongs_to_lab(const struct lab *lab, const char *name);

/* The folder that holds the work being graded: the lab's, or the unpacked upload. */
const char *lab_answers(const struct lab *lab);

/* The names of all the student's files in FOLDER, and of those that STEPS declare. */
struct list student_files(const struct lab *lab, const char *folder);
struct list student_files_of(const struct lab *lab, struct list steps, const char *folder);

/* The same without the files of scratch steps. */
struct list files_to_hand_in(const struct lab *lab, const char *folder);

/* NAME if it is a file in FOLDER, or the files beneath it; all relative to FOLDER. */
struct list files_at(const char *folder, const char *name);

/* The paths in FOLDER that a shell pattern matches, relative to it. */
struct list files_matching(const char *folder, const char *pattern);

/* The name in the zip of a bundled path, or of a file beneath one. */
const char *bundled_name(const struct lab *lab, const char *path);

/* Does it start like a compiled program? */
bool is_compiled(const char *path);

/* That, or is it another kind of file that a compiler makes? */
bool is_product(const char *path);

/* Does CONTENT start as a native program, library or object file does? */
bool is_machine_code(const char *content);
