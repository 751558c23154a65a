/* The file that MARKS names, read and checked against a lab and a class. */
#pragma once

#include "class/lookup.h"
#include "class/regrade.h"

enum mark_column { MARK_STUDENT, MARK_STEP, MARK_SCORE, MARK_REASON, MARK_UPLOAD, MARK_COLUMNS };

struct mark_row {
    const char *where;               /* "marks.csv, line 3" */
    struct list cells;               /* one for each heading */
    const char *named;               /* the student, as written */
    const struct submitter *student; /* NULL if it is nobody in this download */
    const struct graded_step *step;
    points score; /* NO_SCORE if it is not marked yet */
    const char *reason, *upload;
    const char *typed; /* what the report adds, for typed.c; or "" */
};

struct marksheet {
    const char *path;
    struct list headings; /* the file's, and then any of ours that it lacks */
    size_t columns[MARK_COLUMNS];
    struct list rows; /* without the empty ones */
    char delimiter;
    bool is_typed; /* the report saved it */
};

/* A file that is not there has no rows. Dies, naming its line, at a row that could be misread. */
struct marksheet marksheet_read(const char *path, const struct regrade *regrade);

/* A new last row for the student and step of LIKE, not marked yet. */
struct mark_row *marksheet_add_row(struct marksheet *sheet, const struct mark_row *like);

/* Gives ROW the score, reason and upload of FROM. */
void marksheet_set_mark(const struct marksheet *sheet, struct mark_row *row,
                        const struct mark_row *from);

/* The file again, with every row and column in its place. */
struct text marksheet_text(const struct marksheet *sheet);

/* As regrade_marks gives it. */
jv marksheet_to_json(const struct marksheet *sheet);
