/* What is known part way through unpacking an upload. */
#pragma once

#include "upload/listing.h"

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

/* PLACE in the upload corresponds to FOLDER in the lab. Each ends with a slash, or is "". */
struct mapping {
    const char *place, *folder;
    const char *found_name; /* the wanted file that was found there; NULL for the top folder */
};

struct search {
    struct listing listing;
    struct wanted wanted;
    struct unpacked found;
    const char *root; /* the folders that wrap the whole upload, with a final slash; or "" */
    struct list mappings;
    struct list used;
    bool has_copy_suffix; /* a wanted file had a suffix such as "-1", so others may have one too */
};

void search_note(struct search *search, const char *name, const char *text);
void search_note_rename(struct search *search, const char *given, const char *name);

/* Does nothing if that name is taken. */
void search_take(struct search *search, const struct upload_file *file, const char *name);

/* Picks one of FILES to use as NAME. Returns NULL, with a note, if their contents differ. */
const struct upload_file *search_choose(struct search *search, struct list files, const char *name);
