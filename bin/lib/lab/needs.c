#include "lab/needs.h"
#include "lab/files.h"
#include "run/script.h"
#include "upload/names.h"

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

/* A file that the command writes is no input. If one lies in the lab, it was left by running the
 * command by hand, most likely on the solution. */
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
            strpbrk(path, "*?") && strchr(path, '/') ? files_matching(".", path) : (struct list){0};
        list_extend(&step->named, matches.count ? matches : LIST(path));
    }
}

static bool reads_output_of(const struct step *step, const struct step *other)
{
    struct list paths = step_reads(step);
    FOR_EACH (char, output, other->outputs)
        FOR_EACH (char, path, paths)
            if (path_within(path, output) || (path_within(output, path) && other != step))
                return true;
    return false;
}

void step_connect(const struct lab *lab, struct step *step)
{
    struct list paths = step_reads(step);
    find_named(lab, step);
    FOR_EACH (char, path, paths)
        step->uses_hidden |= is_staff_only(path);
    FOR_EACH (struct step, other, lab->steps)
        if (reads_output_of(step, other))
            list_add(&step->upstream, other);
}

struct list step_needs(const struct lab *lab, const struct step *step)
{
    struct list paths = step_reads(step), needs = {0};
    list_extend(&paths, step->named);
    FOR_EACH (char, path, paths)
        if (!is_source(lab, path) && !lab_producer(lab, path))
            list_add_new(&needs, path);
    return needs;
}

const char *step_absent_secret(const struct step *step)
{
    struct list paths = step_reads(step);
    list_extend(&paths, step->named);
    FOR_EACH (char, path, paths) {
        const char *top = substring(path, strcspn(path, "/"));
        if (is_staff_only(path) && !is_folder(top))
            return top;
    }
    return NULL;
}

void lab_require_secrets(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps)
        if (step_absent_secret(step))
            die("step %s needs %s/, which is missing. Use the staff's copy of the lab", step->name,
                step_absent_secret(step));
}
