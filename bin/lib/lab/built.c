#include "lab/built.h"
#include "lab/files.h"
#include "lab/issued.h"
#include "lab/made.h"

#define COPY_MARK ".makegrade/copy.mk"

static bool is_built_copy(const char *folder)
{
    return is_file(path_join(folder, COPY_MARK)) || is_file(path_join(folder, "lab/" COPY_MARK));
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

/* A zip holds its files' names as plain text. */
static bool is_built_zip(const char *zip)
{
    struct stat about;
    if (lstat(zip, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size > FILE_LIMIT)
        return false;
    struct text content = file_read(zip);
    bool marked = memmem(content.data, content.size, COPY_MARK, strlen(COPY_MARK)) != NULL;
    text_free(&content);
    return marked;
}

/* A copy is built and taken apart under this name, so that under its own it is always whole. */
static const char *unfinished(const char *folder)
{
    return format("%s/.makegrade-%s.tmp", path_folder(folder), path_base(folder));
}

struct rescue {
    const struct lab *lab;
    struct list made;
};

static bool rescue_added(const char *name, const char *path, const struct stat *about,
                         void *context)
{
    const struct rescue *rescue = context;
    bool is_history = same(path_base(name), ".git");
    if (path_within_any(name, rescue->made) || lab_producer(rescue->lab, name) ||
        (is_litter(name) && !is_history))
        return false;
    if (S_ISDIR(about->st_mode) && !is_history)
        return true;
    made_set_aside(rescue->lab, path);
    return false;
}

/* Staff try a handout where it lies, and may add files to it or keep it in git. */
static void rescue_additions(const struct lab *lab, const char *folder)
{
    struct rescue rescue = {lab, issued_files(folder)};
    if (!rescue.made.count)
        return;
    list_extend(&rescue.made, LIST(".makegrade", ".gitignore", "eval", "submission", "graded"));
    list_extend(&rescue.made, student_files(lab, folder));
    folder_walk(folder, rescue_added, &rescue);
}

void built_copy_remove(const struct lab *lab, const char *folder, const char *zip)
{
    struct stat about;
    folder_remove(unfinished(folder));
    if (built_copy_work(lab, folder))
        return;
    if (is_built_zip(zip))
        file_remove(zip);
    if (!is_built_copy(folder))
        return;
    if (lstat(folder, &about) == 0 && S_ISDIR(about.st_mode))
        rescue_additions(lab, folder);
    file_set_aside(folder, unfinished(folder));
    folder_remove(unfinished(folder));
}

static bool find_file(const char *name, const char *path, const struct stat *about, void *found)
{
    *(bool *)found |= !S_ISDIR(about->st_mode) && fnmatch(".makegrade-*.tmp", path_base(name), 0);
    return true;
}

void built_copy_replace(const struct lab *lab, struct list entries, const char *folder,
                        const char *zip)
{
    bool taken = exists(folder) && !is_folder(folder);
    built_copy_remove(lab, folder, zip);
    if (!folder_walk(folder, find_file, &taken) || taken)
        die("%s/ holds files that makegrade did not put there. Move it away first", folder);
    if (exists(zip))
        made_set_aside(lab, zip);
    entries_write(entries, unfinished(folder));
    folder_remove(folder);
    if (rename(unfinished(folder), folder) != 0)
        die_errno("cannot make the folder %s", folder);
}
