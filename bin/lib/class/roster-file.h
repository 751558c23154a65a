/* A lab's ROSTER: who is in the class, as staff type it or Canvas, Moodle or GitHub Classroom
 * export it. share/doc/gradebooks.md lists its columns. */
#pragma once

#include "platform/platform.h"

/* A row. Any text may be "". */
struct roster_row {
    size_t row;            /* as a spreadsheet numbers it */
    struct person *person; /* with PLATFORM's number. Rows of one id share it */
    struct list accounts;  /* user names, and names of folders */
    const char *group;
};

/* The rows that name somebody, as they concern LAB and a download from PLATFORM. Dies if no column
 * identifies people, or a row cannot be right. */
struct list roster_file_read(const char *path, const char *lab, const struct platform *platform);
