#include "lab/named.h"
#include "lab/files.h"
#include "lab/words.h"
#include "upload/names.h"

/* Not the student's, and not the build's. */
static bool may_be_instructors(const struct lab *lab, const char *path)
{
    if (strchr(path, '$') || path_within(path, "work") || path_within(path, "given") ||
        is_source(lab, path) || lab_producer(lab, path) || list_has(lab->makefiles, path))
        return false;
    if (is_reserved(path))
        return path_within(path, "checks") || path_within(path, "partial") || is_staff_only(path);
    FOR_EACH (struct step, step, lab->steps)
        if (name_matches_any(path, step->accepts))
            return false;
    return true;
}

enum likeness { NO_FILE, DOUBTFUL, PLAIN };

/* A word with neither dot nor slash is as likely to be a target, a mode or prose. */
static enum likeness bare_likeness(const struct word *word)
{
    const char *name = word->text, *program = word->program ? word->program : "";
    bool asserts = same(program, "grade-assert");
    bool lab_folder = same(name, "checks") || same(name, "hidden");
    if (!word->alone || !word->program || (is_reserved(name) ? !lab_folder : !exists(name)))
        return NO_FILE;
    /* Student code runs in work/, where none of the checker's files are. */
    if (word->handed_on && starts_with(program, "grade-") && !asserts && !word->redirection)
        return NO_FILE;
    if (lab_folder || is_file(name) || (starts_with(program, "grade-") && !asserts))
        return is_compiled(name) ? NO_FILE : PLAIN;
    return DOUBTFUL;
}

static enum likeness likeness_of(const struct word *word, const char *path)
{
    if (!strpbrk(word->text, "./"))
        return bare_likeness(word);
    /* "-- ./prog" means the student's program, not one that someone compiled in the lab. */
    return !word->program || strchr(path, '/') || !is_compiled(path) ? PLAIN : NO_FILE;
}

/* A file that the command writes is no input. If one lies in the lab, it was left by running the
 * command by hand, most likely on the solution. */
static bool is_written(struct list words, const char *text)
{
    FOR_EACH (struct word, word, words)
        if (word->redirection == '>' && same(word->text, text))
            return true;
    return false;
}

/* The cases of a Kattis problem mean what the files above them say. */
static struct list kattis_settings(const char *cases)
{
    struct list above = {0}, found = {0};
    const char *folder = cases;
    while (!same(path_base(folder), "data")) {
        if (!strchr(folder, '/'))
            return found;
        folder = path_folder(folder);
        list_extend(&above,
                    LIST(path_join(folder, "testdata.yaml"), path_join(folder, "test_group.yaml")));
    }
    FOR_EACH (char, name, LIST("problem.yaml", "output_validator", "output_validators"))
        list_add(&above, path_join(path_folder(folder), name));
    FOR_EACH (char, path, above)
        if (exists(path))
            list_add(&found, path);
    return found;
}

void step_find_named(const struct lab *lab, struct step *step)
{
    struct list words = command_words(step->evaluate ? step->evaluate : ""), doubtful = {0};
    FOR_EACH (struct word, word, words) {
        const char *path = path_inside(word->text);
        if (!path || !may_be_instructors(lab, path) ||
            (!is_reserved(path) && is_written(words, word->text)))
            continue;
        enum likeness likeness = likeness_of(word, path);
        struct list matches =
            strpbrk(path, "*?") && strchr(path, '/') ? files_matching(".", path) : (struct list){0};
        if (likeness != NO_FILE)
            list_extend(likeness == PLAIN ? &step->named : &doubtful,
                        matches.count ? matches : LIST(path));
        if (likeness == PLAIN && word->program && same(word->program, "grade-cases") &&
            !word->handed_on)
            list_extend(&step->named, kattis_settings(path));
    }
    FOR_EACH (char, path, doubtful) {
        if (!list_has(step->named, path) && !lab_is_handout(lab)) {
            list_add(&step->named, path);
            list_add(&step->doubtful, path);
        }
    }
}
