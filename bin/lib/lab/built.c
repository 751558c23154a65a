#include "lab/built.h"
#include "lab/files.h"
#include "lab/issued.h"
#include "lab/made.h"

static bool is_built_copy(const char *folder)
{
    return is_file(path_join(folder, COPY_DIGESTS)) || is_file(path_join(folder, COPY_MARK)) ||
           is_file(path_join(folder, "lab/" COPY_MARK));
}

/* A handout holds no student's file until make copies the templates up. */
const char *built_copy_work(const struct lab *lab, const char *folder)
{
    struct list names = is_file(path_join(folder, EARLIER_TEMPLATES)) ? student_files(lab, folder)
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

struct entry *built_copy_digests(struct list entries)
{
    struct text lines = text_of("");
    FOR_EACH (struct entry, entry, entries)
        text_printf(&lines, "%s %s\n", digest_of(entry->content), entry->name);
    return entry_new(COPY_DIGESTS, lines, false);
}

struct rescue {
    const struct lab *lab;
    struct list lines;   /* of COPY_DIGESTS */
    struct list written; /* the names in those */
    struct list tried;   /* what is not worth keeping */
};

static bool rescue_file(const char *name, const char *path, const struct stat *about, void *context)
{
    const struct rescue *rescue = context;
    if (path_within_any(name, rescue->tried) || (is_litter(name) && !same(path_base(name), ".git")))
        return false;
    if (S_ISDIR(about->st_mode) &&
        (path_holds_any(name, rescue->written) || path_holds_any(name, rescue->tried)))
        return true;
    if (!S_ISREG(about->st_mode) || !list_has(rescue->written, name))
        made_set_aside(rescue->lab, path);
    else if (!list_has(rescue->lines, format("%s %s", digest_file(path), name)))
        say("you edited %s, which is only a copy. It is kept as %s", path,
            made_keep(rescue->lab, path));
    return false;
}

/* What make adds to a handout, or to an autograder, that is tried where it lies. */
static struct list made_by_trying(const struct lab *lab, const char *folder)
{
    struct list made = list_words("eval submission graded .makegrade/carried/unpacked "
                                  "lab/eval lab/submission lab/graded makegrade/build");
    list_extend(&made, LIST(COPY_DIGESTS, EARLIER_TEMPLATES, BUILT_FOR));
    list_extend(&made, issued_built_in(folder));
    FOR_EACH (struct step, step, lab->steps)
        list_extend(&made, step->outputs);
    /* built_copy_work has found no work in these. */
    if (is_file(path_join(folder, EARLIER_TEMPLATES)))
        list_extend(&made, student_files(lab, folder));
    return made;
}

/* Staff try a copy where it lies, and may edit it, add files to it or keep it in git. */
static void rescue_changes(const struct lab *lab, const char *folder)
{
    struct rescue rescue = {lab, list_split(file_read(path_join(folder, COPY_DIGESTS)).data, "\n"),
                            .tried = made_by_trying(lab, folder)};
    FOR_EACH (char, line, rescue.lines)
        if (strchr(line, ' '))
            list_add(&rescue.written, strchr(line, ' ') + 1);
    folder_walk(folder, rescue_file, &rescue);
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
    if (!is_file(path_join(folder, COPY_DIGESTS))) {
        say("%s/ is from an older makegrade, and may have been edited. It is kept as %s", folder,
            made_keep(lab, folder));
        return;
    }
    if (lstat(folder, &about) == 0 && S_ISDIR(about.st_mode))
        rescue_changes(lab, folder);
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
