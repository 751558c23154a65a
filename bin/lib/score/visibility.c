#include "score/visibility.h"

const char *visibility_name(enum visibility visibility)
{
    return (const char *const[]){"visible", "after_due_date", "after_published",
                                 "hidden"}[visibility];
}

bool visibility_find(const char *name, enum visibility *found)
{
    for (enum visibility each = VISIBLE; each <= HIDDEN; each++) {
        if (same(name, visibility_name(each))) {
            *found = each;
            return true;
        }
    }
    return false;
}

enum visibility visibility_parse(const char *name, const char *what)
{
    enum visibility found;
    if (!visibility_find(name, &found))
        die("%s must be " VISIBILITIES ", not \"%s\"", what, name);
    return found;
}
