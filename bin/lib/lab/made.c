#include "lab/made.h"
#include "lab/key.h"

#define MADE_LIST "eval/.made"
#define MADE_LOCK "eval/.made.lock"
#define PREPARE_LOCK "eval/.prepare"

static struct list paths_of(const struct lab *lab)
{
    struct list paths = LIST(ZIP_PATH, "submission/" RESULTS_NAME);
    FOR_EACH (struct step, step, lab->steps) {
        FOR_EACH (char, ending, LIST("", ".json", ".key", ".needs"))
            list_add(&paths, format("eval/%s%s", step->name, ending));
        list_add(&paths, format("eval/try-%s", step->name));
        list_add(&paths, format("eval/.%s.lock", step->name));
        list_add(&paths, format("eval/.%s.copies", step->name));
    }
    FOR_EACH (char, name,
              LIST(".upload", ".upload.json", ".submission", ".verify", ".selftest", ".reported",
                   ".bundle", ".manifest", ".proof", ".record", ".turn"))
        list_add(&paths, path_join("eval", name));
    FOR_EACH (char, key, LIST(RESULTS_KEY, ZIP_KEY))
        list_add(&paths, format("eval/%s.key", key));
    list_add(&paths, PREPARE_LOCK);
    return paths;
}

/* Builds of 0.1.0 have no list, and nor have the students' folders in a regrade. */
static struct list listed(const struct lab *lab)
{
    struct list paths = {0};
    if (!is_file(lab_out(lab, MADE_LIST)))
        return is_file(lab_out(lab, PREPARE_LOCK)) ? paths_of(lab) : paths;
    FOR_EACH (char, path, list_split(file_read_typed(lab_out(lab, MADE_LIST)).data, "\n"))
        if (path_inside(path) && same(path_inside(path), path) &&
            (same(path_folder(path), "eval") || same(path_folder(path), "submission")))
            list_add(&paths, path);
    return paths;
}

const char *made_keep(const struct lab *lab, const char *path)
{
    const char *kept;
    int number = 1;
    do
        kept = lab_out(lab, format("eval/.replaced/%d-%s", number++, path_base(path)));
    while (exists(kept));
    file_set_aside(path, kept);
    return kept;
}

void made_set_aside(const struct lab *lab, const char *path)
{
    say("%s is in the way, and makegrade did not make it. It is kept as %s", path,
        made_keep(lab, path));
}

void made_reserve(const struct lab *lab)
{
    file_lock(lab_out(lab, MADE_LOCK));
    struct list paths = listed(lab), wanted = paths_of(lab);
    FOR_EACH (char, path, wanted)
        if (exists(lab_out(lab, path)) && !list_has(paths, path))
            made_set_aside(lab, lab_out(lab, path));
    list_extend(&paths, wanted);
    list_sort_unique(&paths);
    entry_write(entry_new(MADE_LIST, text_of(format("%s\n", list_join(paths, "\n"))), false),
                lab->out);
}

bool made_is_begun(const struct lab *lab)
{
    return is_file(lab_out(lab, MADE_LOCK)) || is_file(lab_out(lab, PREPARE_LOCK));
}

static void remove_if_empty(const char *folder)
{
    FOR_EACH (char, name, folder_names(folder))
        if (fnmatch(".makegrade-*.tmp", name, 0) == 0)
            folder_remove(path_join(folder, name));
    rmdir(folder);
}

void made_remove(const struct lab *lab)
{
    if (!made_is_begun(lab))
        return;
    FOR_EACH (char, path, listed(lab))
        if (exists(lab_out(lab, path)))
            folder_remove(lab_out(lab, path));
    file_remove(lab_out(lab, MADE_LIST));
    file_remove(lab_out(lab, MADE_LOCK));
    remove_if_empty(lab_out(lab, "submission"));
    remove_if_empty(lab_out(lab, "eval"));
}
