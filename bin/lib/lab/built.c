#include "lab/built.h"
#include "lab/files.h"

bool is_built_copy(const char *folder)
{
    return is_file(path_join(folder, ".makegrade/copy.mk")) ||
           is_file(path_join(folder, "lab/.makegrade/copy.mk"));
}

/* A handout holds no student's file until make copies the templates up. */
const char *built_copy_work(const struct lab *lab, const char *folder)
{
    struct list names = is_file(path_join(folder, ".makegrade/earlier-templates"))
                            ? student_files(lab, folder)
                            : (struct list){0};
    FOR_EACH (char, name, names) {
        const char *path = path_join(folder, name);
        if (!file_holds(format("%s/partial/%s", folder, name), file_read(path)) &&
            (is_source(lab, name) || !file_holds(name, file_read(path))))
            return path;
    }
    return NULL;
}

void built_copy_remove(const struct lab *lab, const char *folder, const char *zip)
{
    if (is_built_copy(folder) && !built_copy_work(lab, folder)) {
        folder_remove(folder);
        file_remove(zip);
    }
}
