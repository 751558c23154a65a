#include "lab/earlier.h"

#include <glob.h>

struct list earlier_terms(const struct lab *lab)
{
    struct list paths = {0};
    FOR_EACH (char, pattern, list_words(lab_setting(lab, "EARLIER"))) {
        glob_t found;
        if (glob(pattern, GLOB_NOCHECK | GLOB_TILDE, NULL, &found) != 0)
            die("EARLIER: cannot look for %s", pattern);
        for (size_t i = 0; i < found.gl_pathc; i++)
            list_add_new(&paths, found.gl_pathv[i]);
    }
    return paths;
}

void earlier_validate(const struct lab *lab)
{
    FOR_EACH (char, path, earlier_terms(lab))
        if (!lab->copy &&
            (path_inside(path) || path_within(path_absolute(path), path_absolute("."))))
            die("EARLIER: %s is inside the lab, from where it could reach a handout or an "
                "autograder. Keep it outside the lab's folder",
                path);
}
