/* What differs between the systems that a class's submissions are downloaded from. */
#pragma once

#include "base/base.h"

/* Any of them may be "". */
struct person {
    const char *id, *name, *email;
    /* NULL if ID is the download's own. If ID is from a roster file: Canvas's or Moodle's. */
    const char *number;
};

struct ownership {
    char *owner; /* what all of one submission's files share; NULL if the file fits nobody */
    char *id, *name;
    const char *file; /* its name within the submission */
    char *attachment; /* the platform's number for the file; or NULL */
    bool late;
};

/* Only the first two members are required. */
struct platform {
    const char *name;
    struct ownership (*owner_of)(const char *file_name);
    const char *metadata_name; /* the file in a download that gives names, emails and times */
    bool (*is_look_alike)(struct list ownerships); /* they fit only by chance */
    void (*settle)(struct list ownerships);        /* corrects what a name alone leaves in doubt */

    /* For a platform that numbers people itself, instead of using the school's ids. */
    const char *title, *ids_described;      /* for messages */
    const char *id_heading;                 /* in the gradebook that it exports */
    const char *telltale_headings[3];       /* if there are any, that gradebook has one of them */
    const char *(*id_in)(const char *cell); /* if an id has a prefix there; "" if it is no id */
};

/* Trims each part. */
struct person *person_new(const char *id, const char *name, const char *email);
const char *person_handle(const struct person *person); /* the id, or else the email */
char *person_label(const struct person *person);        /* "Ann Lee (0042)", for messages */

/* What PLATFORM calls them, if it numbers people itself; else "". */
const char *person_number(const struct person *person, const struct platform *platform);

/* Their id at the school, unless it is only the platform that numbers them; else "". */
const char *person_school_id(const struct person *person, const struct platform *platform);

void ownership_free(struct ownership ownership);
char *text_between(const char *start, const char *end);
