/* The files of a tar, 7z or rar, through libarchive. These can only be read from start to end, so
 * each is unpacked once, into a spool. That is done in a process of its own, whose time and memory
 * can be bounded and whose crash costs only that archive. */
#pragma once

#include "upload/file.h"

/* What may still be spent on looking through one upload. */
struct allowance {
    long long names, bytes, archives;
    double seconds; /* of processor time */
};

/* Knows those formats and the usual compressions, and starts no other program. */
struct archive *members_reader(void);

struct members {
    int archive, spool; /* open files */
    struct allowance *left;

    /* FILE has its name as the archive spells it, which does not outlast the call. Returns whether
     * to go on. */
    bool (*visit)(struct upload_file file, void *context);
    void *context;
};

/* Returns why the archive was not read to its end, or NULL. If that is only because the allowance
 * ran out, it returns NULL and leaves fewer than no bytes. */
const char *members_visit(const struct members *members);
