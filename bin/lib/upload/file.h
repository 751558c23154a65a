/* One file of an upload or a download, wherever its bytes lie. */
#pragma once

#include "base/base.h"

/* The most that is taken from one upload. */
enum { UPLOAD_MIB = 100, UPLOAD_FILES = 10000 };

struct upload_file {
    const char *name;    /* relative, with forward slashes; "a.zip/b" for a file in an archive */
    const char *problem; /* why it cannot be used, to follow its name; or NULL */
    mode_t mode;         /* 0 if its archive does not say */
    bool opened;         /* an archive whose files come later in the list */
    bool used;           /* for whoever searches the list */
    unsigned long long size;

    /* Its bytes are at PATH; or in member INDEX of ZIP; or in the open file SPOOL, from OFFSET. */
    const char *path;
    struct zip *zip;
    int spool;
    unsigned long long index, offset;
};

/* Set FILE, read until there is no more, and close. */
struct upload_stream {
    const struct upload_file *file;
    const char *problem; /* why it ended early, to follow the file's name */
    bool damaged;        /* the problem is that the zip cannot be read */
    bool open;
    int descriptor;
    struct zip_file *member;
    unsigned long long done;
};

/* Up to SIZE bytes; 0 at the end or at a problem. Dies if the machine cannot read a file. */
size_t upload_stream_read(struct upload_stream *stream, char *buffer, size_t size);
void upload_stream_close(struct upload_stream *stream);

/* All of those. The caller has checked the file's size, which a zip cannot understate. */
struct text upload_stream_whole(struct upload_stream *stream);

/* Damage to a class's download is no student's fault, so it stops the run instead of scoring 0. */
void upload_stream_require_intact(const struct upload_stream *stream);

/* "NAME PROBLEM", safe to show. */
char *upload_file_fault(const struct upload_file *file, const char *problem);

/* A file in TMPDIR that has no name, and so ends with the program. */
int spool_open(void);
void spool_write(int spool, const char *data, size_t size);
