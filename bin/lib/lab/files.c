#include "lab/files.h"
#include "upload/names.h"

bool is_source(const struct lab *lab, const char *name)
{
    FOR_EACH (struct step, step, lab->steps)
        if (path_within_any(name, step->starts_from))
            return true;
    return false;
}

bool belongs_to_lab(const struct lab *lab, const char *name)
{
    if (is_reserved(name) || list_has(lab->makefiles, name) || lab_producer(lab, name) ||
        list_has(LIST(RESULTS_NAME, "GNUmakefile", "README.md", "requirements.txt"), name))
        return true;
    FOR_EACH (char, path, lab->bundle)
        if (lab_producer(lab, path) && path_within(name, path_base(path)))
            return true;
    FOR_EACH (struct step, step, lab->steps) {
        if (path_holds_any(name, step->consumes) || path_holds_any(name, step->outputs) ||
            path_holds_any(name, step->starts_from) || path_within_any(name, step->uses) ||
            list_has(step->named, name))
            return true;
        /* In a folder that both fill, what the lab's own copy holds is the instructor's. */
        if (!lab->own_work && path_within_any(name, step->consumes) && exists(name) &&
            !exists(path_join("solution", name)))
            return true;
    }
    return false;
}

bool is_accepted(const struct lab *lab, const char *name)
{
    FOR_EACH (struct step, step, lab->steps)
        if (name_matches_any(name, step->accepts))
            return !is_litter(name) && !belongs_to_lab(lab, name);
    return false;
}

const char *lab_answers(const struct lab *lab)
{
    return lab->from ? lab_out(lab, "eval/.upload") : ".";
}

struct list files_at(const char *folder, const char *name)
{
    const char *path = path_join(folder, name);
    if (is_file(path))
        return LIST(name);
    struct list inner = folder_files(path), names = {0};
    FOR_EACH (char, each, inner)
        list_add(&names, path_join(name, each));
    return names;
}

/* Not glob(3), which would read FOLDER's own name as a pattern too. */
struct list files_matching(const char *folder, const char *pattern)
{
    struct list parts = list_split(pattern, "/"), paths = LIST(".");
    FOR_EACH (char, part, parts) {
        struct list deeper = {0}, only = LIST(part);
        FOR_EACH (char, path, paths) {
            FOR_EACH (char, name, folder_names(path_join(folder, path)))
                if (name_matches_any(name, only) && !is_litter(name))
                    list_add(&deeper, path_join(path, name));
        }
        paths = deeper;
    }
    return paths;
}

static struct list without_installations(struct list names)
{
    struct list kept = {0}, folders = names_of_installations();
    FOR_EACH (char, name, names) {
        bool installed = false;
        FOR_EACH (char, folder, folders)
            installed = installed || name_folder_prefix(name, folder, false);
        if (!installed)
            list_add(&kept, name);
    }
    return kept;
}

struct list student_files(const struct lab *lab, const char *folder)
{
    return student_files_of(lab, lab->steps, folder);
}

struct list student_files_of(const struct lab *lab, struct list steps, const char *folder)
{
    struct list names = {0}, accepted = {0};
    FOR_EACH (struct step, step, steps) {
        FOR_EACH (char, source, step->starts_from)
            list_extend(&names, files_at(folder, source));
        FOR_EACH (char, pattern, step->accepts) {
            FOR_EACH (char, match, files_matching(folder, pattern))
                if (!is_reserved(match))
                    list_extend(&accepted, files_at(folder, match));
        }
    }
    FOR_EACH (char, name, accepted)
        if (is_accepted(lab, name))
            list_add(&names, name);
    list_sort_unique(&names);
    return without_installations(names);
}

struct list files_to_hand_in(const struct lab *lab, const char *folder)
{
    struct list names = {0};
    FOR_EACH (char, name, student_files(lab, folder))
        if (!is_source(lab, name) || path_within_any(name, lab->bundle))
            list_add(&names, name);
    return names;
}

const char *bundled_name(const struct lab *lab, const char *path)
{
    if (is_source(lab, path))
        return path;
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, source, step->starts_from)
            if (path_within(source, path))
                return path;
    FOR_EACH (char, bundled, lab->bundle)
        if (path_within(path, bundled))
            return path + (path_base(bundled) - bundled);
    return path_base(path);
}

bool is_machine_code(const char *content)
{
    return starts_with(content, "\177ELF") || starts_with(content, "\xCF\xFA\xED\xFE");
}

bool is_compiled(const char *path)
{
    char start[5] = "";
    if (!is_executable(path))
        return false;
    int file = file_open(path);
    file_read_some(file, start, 4, path);
    close(file);
    return is_machine_code(start);
}

/* An ending alone is not enough: contest problems keep their answers in files such as 01.a. */
static bool is_plain_text(const char *path)
{
    if (!is_file(path))
        return false;
    char start[4096];
    int file = file_open(path);
    size_t size = file_read_some(file, start, sizeof start, path);
    close(file);
    return !memchr(start, 0, size);
}

bool is_product(const char *path)
{
    FOR_EACH (char, ending, list_words(".o .a .so .class .exe .pyc"))
        if (ends_with(path, ending))
            return !is_plain_text(path);
    return ends_with(path, ".vvp") || is_compiled(path);
}
