#include "class/edits.h"

#define WRITTEN "grades.sha256"
#define WHERE_THEY_BELONG                                                                          \
    "To change a score, give it a row (student,step,score,reason) in the file that MARKS names, "  \
    "such as MARKS = hidden/marks.csv, and regrade"

/* The first release kept no digest, only a copy after a regrade without a fault. */
static bool is_edited(const char *folder)
{
    const char *path = path_join(folder, "grades.csv");
    return is_file(path) && !file_holds(path_join(folder, WRITTEN), text_of(digest_file(path))) &&
           !file_holds(path_join(folder, "last-complete.csv"), file_read(path));
}

void edits_replace_sheet(const char *folder, struct text sheet)
{
    const char *path = path_join(folder, "grades.csv");
    if (is_edited(folder)) {
        const char *kept = format("%s/grades-kept/%.8s-grades.csv", folder, digest_file(path));
        file_set_aside(path, kept);
        say("%s was edited, and is written afresh. Your copy is now %s. " WHERE_THEY_BELONG, path,
            kept);
    }
    file_replace(path, sheet, false);
    file_replace(path_join(folder, WRITTEN), text_of(digest_of(sheet)), false);
}

void edits_warn(const char *folder)
{
    if (is_edited(folder))
        say("the edits to %s do not count. " WHERE_THEY_BELONG, path_join(folder, "grades.csv"));
}
