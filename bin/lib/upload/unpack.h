/* Finding a lab's files in an upload as people really make them. */
#pragma once

#include "base/entry.h"
#include "base/json.h"

enum { UPLOAD_MIB = 100, UPLOAD_FILES = 10000 };

struct wishes {
    struct list names;    /* files or folders, by the path they should have */
    struct list patterns; /* further files, taken only under their own names */
    struct list made;     /* those names that a build makes, so they may lie anywhere */
    struct list skipped;  /* folders whose contents are never a student's answer */
};

struct unpacked {
    struct list entries;
    struct list notes;    /* for the student: what was renamed, or could not be chosen */
    struct list subjects; /* the name that each note is about */
    struct list missing;  /* of the names */
    struct list arrived;  /* every name in the upload */
    const char *refusal;
    jv sources; /* digests, by path, of the files on disk that were used */
};

struct unpacked unpack(const char *upload, struct wishes wishes);
