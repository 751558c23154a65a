/* Finding a lab's files in an upload, even where they are renamed, nested or zipped again. */
#pragma once

#include "base/entry.h"
#include "base/json.h"

enum { UPLOAD_MIB = 100, UPLOAD_FILES = 10000 };

struct wanted {
    struct list names;    /* files or folders, by the path they should have */
    struct list patterns; /* further files, taken only under their own names */
    struct list made;     /* those names that a build makes, so they may lie anywhere */
};

struct unpacked {
    struct list entries;
    struct list notes;    /* for the student: what was renamed, or could not be chosen */
    struct list subjects; /* the name that each note is about */
    struct list missing;  /* of the names */
    struct list arrived;  /* every name in the upload */
    const char *refusal;
};

struct unpacked unpack(const char *upload, struct wanted wanted);
