#include "lab/files.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "lab/fresh.h"
#include "script.h"
#include "upload/names.h"

#include <string.h>
#include <unistd.h>

bool is_source(const struct lab *lab, const char *name)
{
    FOR_EACH (struct step, step, lab->steps)
        if (path_within_any(name, step->starts_from))
            return true;
    return false;
}

static bool is_at_or_above(const char *name, struct list paths)
{
    FOR_EACH (char, path, paths)
        if (path_within(path, name))
            return true;
    return false;
}

/* A pattern can match what is not the student's: the instructor's files, and in an upload the
 * outputs under their flat names. */
static bool is_spoken_for(const struct lab *lab, const char *name)
{
    if (is_reserved(name) || list_has(lab->makefiles, name) || lab_producer(lab, name) ||
        list_has(LIST(RESULTS_NAME, "GNUmakefile", "README.md", "requirements.txt"), name))
        return true;
    FOR_EACH (char, path, lab->bundle)
        if (lab_producer(lab, path) && path_within(name, path_base(path)))
            return true;
    FOR_EACH (struct step, step, lab->steps) {
        if (is_at_or_above(name, step->consumes) || is_at_or_above(name, step->outputs) ||
            is_at_or_above(name, step->starts_from) || path_within_any(name, step->uses) ||
            list_has(step->named, name))
            return true;
        /* In a folder that both fill, what the lab's own copy holds is the instructor's. */
        if (lab->role != OWN && lab->role != VERIFY && path_within_any(name, step->consumes) &&
            exists(name) && !exists(path_join("solution", name)))
            return true;
    }
    return false;
}

bool is_accepted(const struct lab *lab, const char *name)
{
    FOR_EACH (struct step, step, lab->steps)
        if (name_matches_any(name, step->accepts))
            return !is_litter(name) && !is_spoken_for(lab, name);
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
static struct list expand(const char *folder, const char *pattern)
{
    struct list parts = list_split(pattern, "/"), paths = LIST(".");
    FOR_EACH (char, part, parts) {
        struct list deeper = {0}, only = LIST(part);
        FOR_EACH (char, path, paths) {
            struct list names = folder_names(path_join(folder, path));
            FOR_EACH (char, name, names)
                if (name_matches_any(name, only) && !is_litter(name))
                    list_add(&deeper, path_join(path, name));
        }
        paths = deeper;
    }
    return paths;
}

struct list student_files(const struct lab *lab, const char *folder)
{
    struct list names = {0}, accepted = {0};
    FOR_EACH (struct step, step, lab->steps) {
        FOR_EACH (char, source, step->starts_from)
            list_extend(&names, files_at(folder, source));
        FOR_EACH (char, pattern, step->accepts) {
            struct list matches = expand(folder, pattern);
            FOR_EACH (char, match, matches)
                if (!is_reserved(match))
                    list_extend(&accepted, files_at(folder, match));
        }
    }
    FOR_EACH (char, name, accepted)
        if (is_accepted(lab, name))
            list_add(&names, name);
    list_sort_unique(&names);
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

bool is_compiled(const char *path)
{
    char start[5] = "";
    if (!is_executable(path))
        return false;
    int file = file_open(path);
    file_read_some(file, start, 4, path);
    close(file);
    return same(start, "\177ELF") || same(start, "\xCF\xFA\xED\xFE");
}

/* A word counts unless it is the student's, the build's, or more likely prose than a path. */
static bool may_name_a_file(const struct lab *lab, const char *word, const char *path, bool first)
{
    bool bare = !strpbrk(word, "./");
    if (strchr(path, '$') || path_within(path, "work") || path_within(path, "given") ||
        is_source(lab, path) || lab_producer(lab, path) || list_has(lab->makefiles, path))
        return false;
    if (is_reserved(path))
        return path_within(path, "checks") || path_within(path, "hidden") ||
               (!bare && (is_staff_only(path) || path_within(path, "partial")));
    FOR_EACH (struct step, step, lab->steps)
        if (name_matches_any(path, step->accepts))
            return false;
    /* "-- ./prog" means the student's program, not one that someone compiled in the lab. */
    return (!bare || exists(path)) && (first || strchr(path, '/') || !is_compiled(path));
}

/* One that lies in the lab was left by a run by hand, most likely of the solution. */
static bool is_redirected_to(const char *script, const char *word)
{
    for (const char *at = script; (at = strchr(at, '>')); at++) {
        const char *target = at + 1 + strspn(at + 1, " \t");
        if ((at == script || at[-1] != '>') &&
            same(substring(target, strcspn(target, " \t\n;&|)")), word))
            return true;
    }
    return false;
}

static void find_named(const struct lab *lab, struct step *step)
{
    const char *script = step->evaluate ? step->evaluate : "";
    struct list words = script_words(script);
    FOR_EACH (char, word, words) {
        const char *path = path_inside(word);
        if (!path || (!is_reserved(path) && is_redirected_to(script, word)) ||
            !may_name_a_file(lab, word, path, word == words.items[0]))
            continue;
        step->uses_hidden |= is_staff_only(path);
        struct list matches =
            strpbrk(path, "*?") && strchr(path, '/') ? expand(".", path) : (struct list){0};
        list_extend(&step->named, matches.count ? matches : LIST(path));
    }
}

static struct list declared_reads(const struct step *step)
{
    struct list paths = {0};
    list_extend(&paths, step->consumes);
    list_extend(&paths, step->uses);
    return paths;
}

static bool reads_output_of(const struct step *step, const struct step *other)
{
    struct list paths = declared_reads(step);
    FOR_EACH (char, output, other->outputs)
        FOR_EACH (char, path, paths)
            if (path_within(path, output) || (path_within(output, path) && other != step))
                return true;
    return false;
}

void step_connect(const struct lab *lab, struct step *step)
{
    struct list paths = declared_reads(step);
    find_named(lab, step);
    FOR_EACH (char, path, paths)
        step->uses_hidden |= is_staff_only(path);
    FOR_EACH (struct step, other, lab->steps)
        if (reads_output_of(step, other))
            list_add(&step->upstream, other);
}

struct list step_needs(const struct lab *lab, const struct step *step)
{
    struct list paths = declared_reads(step), needs = {0};
    list_extend(&paths, step->named);
    FOR_EACH (char, path, paths)
        if (!is_source(lab, path) && !lab_producer(lab, path))
            list_add_new(&needs, path);
    return needs;
}

const char *step_absent_secret(const struct step *step)
{
    struct list paths = declared_reads(step);
    list_extend(&paths, step->named);
    FOR_EACH (char, path, paths) {
        const char *top = substring(path, strcspn(path, "/"));
        if (is_staff_only(path) && !is_folder(top))
            return top;
    }
    return NULL;
}

struct gathering {
    const struct lab *lab;
    const struct step *step;
    struct list students;
    struct inputs inputs;
    bool for_checker, graded;
    jv seen;
};

static void add(struct gathering *all, const char *folder, const char *name, enum owner owner,
                bool may_run)
{
    const char *key = format("%d%s", all->for_checker, name), *path = path_join(folder, name);
    if (json_has(all->seen, key))
        return;
    json_set(&all->seen, key, jv_true());
    struct input *input = allocate(sizeof *input);
    *input = (struct input){
        name, path, owner, may_run && is_executable(path), all->for_checker, all->graded};
    list_add(&all->inputs.files, input);
}

static bool add_students(struct gathering *all, const char *path)
{
    bool any = false;
    FOR_EACH (char, name, all->students) {
        if (path_within(name, path)) {
            add(all, lab_answers(all->lab), name, STUDENT, true);
            any = true;
        }
    }
    if (!any && is_source(all->lab, path))
        list_add_new(&all->inputs.missing, path);
    return any || is_source(all->lab, path);
}

/* From the records, so that a stray file in an output folder is never an input. */
static bool add_outputs(struct gathering *all, const char *path)
{
    bool any = false;
    FOR_EACH (struct step, earlier, all->step->upstream) {
        struct list names = step_outputs(all->lab, earlier);
        FOR_EACH (char, name, names)
            if (path_within(name, path) && is_file(lab_out(all->lab, name)))
                add(all, all->lab->out, name, EARLIER_STEP,
                    step_output_is_executable(all->lab, earlier, name));
        FOR_EACH (char, output, earlier->outputs)
            any |= path_within(output, path) || path_within(path, output);
    }
    return any;
}

static bool add_instructors(struct gathering *all, const char *path)
{
    const struct lab *lab = all->lab;
    struct list names = files_at(".", path);
    FOR_EACH (char, name, names)
        if (!is_source(lab, name) && !lab_producer(lab, name) && !is_accepted(lab, name))
            add(all, ".", name, INSTRUCTOR, true);
    return exists(path);
}

static void add_declared(struct gathering *all, const char *setting, struct list paths)
{
    FOR_EACH (char, path, paths) {
        bool found = add_students(all, path);
        found |= add_outputs(all, path);
        found |= add_instructors(all, path);
        FOR_EACH (struct step, step, all->lab->steps)
            FOR_EACH (char, source, step->starts_from)
                if (path_within(source, path))
                    found |= add_students(all, source);
        if (!found)
            list_add(&all->inputs.absent, format("%s.%s: %s", all->step->name, setting, path));
    }
}

struct inputs step_inputs(const struct lab *lab, const struct step *step)
{
    struct gathering all = {lab, step, student_files(lab, lab_answers(lab)), .graded = true,
                            .seen = jv_object()};
    FOR_EACH (char, source, step->starts_from)
        add_students(&all, source);
    FOR_EACH (char, name, all.students)
        if (name_matches_any(name, step->accepts) && !is_source(lab, name))
            add(&all, lab_answers(lab), name, STUDENT, true);
    all.graded = false;
    add_declared(&all, "consumes", step->consumes);
    all.for_checker = true;
    add_declared(&all, "uses", step->uses);
    FOR_EACH (char, path, step->named)
        add_instructors(&all, path);
    return all.inputs;
}
