/* The files in a regrade's feedback/, in the forms that Canvas and Moodle take back. Whoever gets
 * none is reported. */
#pragma once

#include "class/match.h"

/* The entries of a zip for the platform that the download came from. Dies if it takes none.
 * WORKSHEET is NULL but for Moodle. */
struct list handback_files(const struct book *book, const struct gradebook *worksheet);

/* A Moodle worksheet with the feedback in the column to fill, after what staff wrote there. */
struct text handback_comments(const struct book *book, const struct gradebook *worksheet,
                              const char *id_heading);
