/* The files of an upload, a folder or a zip, as they arrived. Zips inside it are looked into. */
#pragma once

#include "base/entry.h"

struct bounds {
    long mib, files;
};

struct arrival {
    const char *name; /* relative, with forward slashes; "a.zip/b" for a file inside a zip */
    bool executable;
    bool opened;         /* a zip whose files follow it in the list */
    const char *problem; /* with EACH_ALONE: why it cannot be used */
    const char *path;    /* on disk; or NULL, and then: */
    struct zip *zip;
    unsigned long long index, size;
};

struct arrivals {
    struct list files;
    const char *refusal; /* once set, nothing of the upload may be used */
    bool each_alone; /* a bad file is listed with its problem, and refuses no other: for a class */
    struct list passed_over; /* with EACH_ALONE: litter, and each folder as "NAME/." */
    struct bounds bounds;
    struct list keep_zipped; /* names of zips that are wanted as they are */
    struct list skipped;     /* names of folders that are not looked into */
    struct list labs_own;    /* the same, unless they lie in a folder named in: */
    struct list students;
    int zip_depth; /* how many zips deep to look, beyond the upload itself */
    unsigned long long declared, read, seen;
};

/* Dies if UPLOAD does not exist. */
void arrivals_list(struct arrivals *arrivals, const char *upload);

/* Counts real bytes; sets the refusal, and returns nothing, once they pass the bounds. */
struct text arrival_read(struct arrivals *arrivals, const struct arrival *arrival);

/* For a file too large to hold: set ARRIVAL, then read until there is no more. Dies on an error. */
struct arrival_stream {
    const struct arrival *arrival;
    bool open;
    int file;
    struct zip_file *member;
};
size_t arrival_read_some(struct arrival_stream *stream, char *buffer, size_t size);
