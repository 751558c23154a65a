#include "lab/needs.h"
#include "lab/files.h"
#include "lab/named.h"
#include "lab/rules.h"

bool step_reads_output_of(const struct step *step, const struct step *other)
{
    struct list paths = step_reads(step);
    FOR_EACH (char, output, other->outputs)
        FOR_EACH (char, path, paths)
            if (path_within(path, output) || (path_within(output, path) && other != step))
                return true;
    return false;
}

/* By gradescope-utils' decorator. A handout's proof catches any other spelling of it. */
static bool hides_tests(const char *path)
{
    FOR_EACH (char, name, files_at(".", path)) {
        const char *code = ends_with(name, ".py") ? file_read(name).data : "";
        FOR_EACH (char, line, list_split(strstr(code, "visibility") ? code : "", "\n")) {
            struct list words = list_split(line, " \t\r.()'\"@");
            if (*trimmed(line) == '@' && list_has(words, "visibility") &&
                !list_has(words, "visible") && !list_has(words, "parametrize"))
                return true;
        }
    }
    return false;
}

void lab_connect(struct lab *lab)
{
    struct list needs = {0};
    FOR_EACH (struct step, step, lab->steps) {
        step_find_named(lab, step);
        list_extend(&needs, step_needs(lab, step));
        FOR_EACH (struct step, other, lab->steps)
            if (step_reads_output_of(step, other) || list_has(step->required, other->name))
                list_add(&step->upstream, other);
    }
    /* A copy lacks what its files were made from, and has been told. */
    if (!lab->copy)
        lab->derived = rules_secret_products(lab, needs);
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, path, step_needs(lab, step)) {
            step->uses_hidden |= lab_keeps_secret(lab, path);
            step->hides_tests |= !lab_is_handout(lab) && hides_tests(path);
        }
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
