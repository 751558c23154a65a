/* The files of an upload, a folder or a zip. Zips inside it are looked into. */
#pragma once

#include "base/base.h"

struct bounds {
    long mib, files;
};

struct upload_file {
    const char *name; /* relative, with forward slashes; "a.zip/b" for a file inside a zip */
    bool executable;
    bool opened;         /* a zip whose files follow it in the list */
    const char *problem; /* with IS_CLASS: why it cannot be used */
    const char *path;    /* on disk; or NULL, and then: */
    struct zip *zip;
    unsigned long long index, size;
};

struct listing {
    struct list files;
    const char *refusal; /* once set, nothing of the upload may be used */
    bool is_class; /* a bad file is then listed with its problem, instead of refusing everything */
    struct list ignored; /* with IS_CLASS: litter, and each folder as "NAME/." */
    struct bounds bounds;
    struct list keep_zipped; /* names of zips that are wanted as they are */
    struct list skipped;     /* names of folders that are not looked into */
    struct list lab_folders; /* skipped too, except inside one of STUDENT_FOLDERS */
    struct list student_folders;
    int zip_depth; /* how many zips deep to look, beyond the upload itself */
    unsigned long long declared, read, seen;
};

/* Dies if UPLOAD does not exist. */
void listing_fill(struct listing *listing, const char *upload);

/* Counts real bytes; sets the refusal, and returns nothing, once they pass the bounds. */
struct text listing_read(struct listing *listing, const struct upload_file *item);

/* For a file too large to hold: set ITEM, then read until there is no more. Dies on an error. */
struct upload_stream {
    const struct upload_file *item;
    bool open;
    int file;
    struct zip_file *member;
};
size_t upload_stream_read(struct upload_stream *stream, char *buffer, size_t size);
