/* What is known part way through unpacking an upload. */
#pragma once

#include "upload/listing.h"

struct wanted {
    struct list names;    /* files or folders, by the path they should have */
    struct list patterns; /* further files, taken only under their own names */
    struct list made;     /* those names that a build makes, so they may lie anywhere */

    /* What the lab knows of a NAME in it, if there is a lab. */
    const void *lab;
    bool (*is_template)(const void *lab, const char *name, struct text content);
    bool (*is_given)(const void *lab, const char *name);
};

struct note {
    const char *subject; /* the name that it is about; NULL for the whole upload */
    const char *text;
};

struct unpacked {
    struct list entries;
    struct list notes;   /* for the student: what was renamed, or could not be chosen */
    struct list missing; /* of the names */
    struct list arrived; /* the names in the upload, refused or not; the shallowest, if many */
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
    bool has_copy_suffix; /* a wanted file had a suffix such as "-1", so others may have one too */
    unsigned long long bytes_taken, bytes_compared;
    int left_out;
};

void search_note(struct search *search, const char *name, const char *text);
void search_note_rename(struct search *search, const char *given, const char *name);

/* FILE would have been NAME, but for its PROBLEM. */
void search_note_left_out(struct search *search, const struct upload_file *file, const char *name,
                          const char *problem);

/* Returns whether FILE is now NAME, which it is not if that name is taken. The limits on an upload
 * apply here, and only here. */
bool search_take(struct search *search, struct upload_file *file, const char *name);

/* Undoes what was taken as, and said about, NAME and what is beneath it. */
void search_put_back(struct search *search, const char *name);

/* Reads FILE without taking it. False if it cannot be read, or that would cost too much. */
bool search_peek(struct search *search, const struct upload_file *file, struct text *content);

/* Picks one of FILES to use as NAME. Returns NULL, with a note, if their contents differ. */
struct upload_file *search_choose(struct search *search, struct list files, const char *name);
