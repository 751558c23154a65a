/* A class: who handed in what. It is stored as roster.json beside one folder for each member:
 *
 *     {"format": 1, "layout": "canvas", "remarks": ["notes.txt fits no student"], "absent": [],
 *      "members": [{"key": "leeann-1f0c9a2e", "sender": {"id": "101", "name": "leeann"},
 *                   "late": true, "attachments": [{"id": "9001", "name": "main.c"}],
 *                   "people": [{"id": "0042", "name": "Ann Lee", "email": "", "number": "101"}]}]}
 */
#pragma once

#include "platform/platform.h"

enum { CLASS_FORMAT = 1 };

/* For a string that is made once for each student or file: it is freed when its block ends. */
#define SCOPED __attribute__((cleanup(free_scoped)))
static inline void free_scoped(char **string)
{
    free(*string);
}

/* A file as Canvas numbers it. */
struct attachment {
    const char *id, *name;
};

/* A student, or a group with one submission. */
struct member {
    const char *key;    /* its folder: letters, digits and dashes, the same in each download */
    struct list people; /* one or more */
    const char *submitted_at; /* with its offset; "" if the download does not say */
    const char *refusal;      /* in a split by 0.1.0, why no file was taken; or NULL */
    bool late;                /* by the platform's own deadline */
    /* The id and name in the download's file names. The first release kept neither this nor the
     * attachments, and then it is the first of PEOPLE itself. */
    const struct person *sender;
    struct list attachments;
};

struct roster {
    const char *layout; /* gradescope, canvas, moodle or plain */
    struct list members;
    struct list remarks; /* files that fit nobody, and the like */
    struct list absent;  /* the people of the roster file who handed in nothing */
};

struct roster roster_read(const char *folder);
void roster_write(const struct roster *roster, const char *folder);

/* Its people's names, on one line. */
char *member_name(const struct member *member);
jv people_to_json(const struct member *member);

/* A file of ours whose "format" we can read; dies otherwise. */
jv class_file_load(const char *path);
