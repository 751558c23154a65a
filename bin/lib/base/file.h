/* Whole files. Everything here dies, naming the file, when the system refuses. */
#pragma once

#include "base/path.h"
#include "base/text.h"

#define MIB (1024L * 1024)
#define FILE_LIMIT (256 * MIB)

/* "-" is standard input, which file_label names for messages, as it does NULL for no file. */
int file_open(const char *path);
const char *file_label(const char *path);

/* Up to SIZE bytes; 0 at the end. */
size_t file_read_some(int file, char *buffer, size_t size, const char *path);

/* Refuses a file past FILE_LIMIT. */
struct text file_read(const char *path);

/* The same for a file that people type: without a byte-order mark, and with LF line ends. */
struct text file_read_typed(const char *path);

bool file_holds(const char *path, struct text content);

bool file_write_all(int file, const char *data, size_t size);

/* Writes a new file, making its folders. False, with nothing touched, if PATH exists. */
bool file_create(const char *path, struct text content, bool executable);

/* Writes beside PATH and renames, so that PATH is always whole. Makes its folders. A device or a
 * pipe is simply written to. */
void file_replace(const char *path, struct text content, bool executable);

/* Moves PATH to KEPT, and makes its folders. */
void file_set_aside(const char *path, const char *kept);

/* To a new file, keeping the execute bit. */
void file_copy(const char *from, const char *to);

/* Copies the folders and regular files beneath FROM, and nothing else. */
void folder_copy(const char *from, const char *to);

void file_remove(const char *path); /* if it is there */

/* Waits for, and holds until the program ends, the only lock on PATH. */
void file_lock(const char *path);
