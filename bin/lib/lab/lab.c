#include "lab/lab.h"
#include "score/mark.h"

#define TARGETS "submit grades bundle verify help clean autograder selftest handout regrade record"

const char *lab_setting(const struct lab *lab, const char *name)
{
    size_t size = strlen(name);
    FOR_EACH (char, setting, lab->settings)
        if (setting[0] == name[0] && strncmp(setting, name, size) == 0 && setting[size] == '=')
            return setting + size + 1;
    return "";
}

struct step *lab_step(const struct lab *lab, const char *name)
{
    FOR_EACH (struct step, step, lab->steps)
        if (same(step->name, name))
            return step;
    return NULL;
}

struct step *lab_producer(const struct lab *lab, const char *path)
{
    FOR_EACH (struct step, step, lab->steps)
        if (path_within_any(path, step->outputs))
            return step;
    return NULL;
}

bool lab_is_handout(const struct lab *lab)
{
    return lab->copy && same(lab->copy, "handout");
}

points lab_total(const struct lab *lab)
{
    points total = 0;
    FOR_EACH (struct step, step, lab->steps)
        total += step->points;
    return total;
}

points lab_hand_total(const struct lab *lab)
{
    points total = 0;
    FOR_EACH (struct step, step, lab->steps)
        total += step->evaluate ? 0 : step->points;
    return total;
}

bool lab_only_passes_through(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate && !step->self_reported)
            return false;
    return true;
}

char *lab_out(const struct lab *lab, const char *name)
{
    return path_join(lab->out, name);
}

void lab_select_student(struct lab *lab, const char *key)
{
    lab->from = lab_out(lab, format("class/%s", key));
    lab->out = lab_out(lab, format("graded/%s", key));
    lab->results = lab_out(lab, "results.json");
    lab->metadata = lab_out(lab, "metadata.json");
    lab->marks = lab_out(lab, MARKS_NAME);
}

bool step_is_secret(const struct step *step)
{
    return step->uses_hidden || step->hides_tests || step->visibility != VISIBLE;
}

bool step_shows_secrets(const struct step *step)
{
    return step->uses_hidden || step->hides_cells;
}

bool step_runs_here(const struct step *step)
{
    return step->evaluate && !step->withheld;
}

bool step_takes_mark(const struct step *step)
{
    return !step->evaluate && (step->points || step->extra);
}

bool step_is_scored(const struct step *step)
{
    return step->evaluate || step_takes_mark(step);
}

bool step_is_scratch(const struct lab *lab, const struct step *step)
{
    if (step_is_scored(step) || step->accepts.count)
        return false;
    FOR_EACH (char, source, step->starts_from)
        FOR_EACH (char, bundled, lab->bundle)
            if (path_within(source, bundled) || path_within(bundled, source))
                return false;
    return true;
}

bool is_staff_only(const char *path)
{
    return path_within(path, "hidden") || path_within(path, "solution") ||
           path_within(path, "wrong") || same(path, TEMPLATE_SCORES);
}

bool lab_keeps_secret(const struct lab *lab, const char *path)
{
    FOR_EACH (char, derived, lab->derived)
        if (path_within(path, derived) || path_within(derived, path))
            return !path_within_any(path, lab->published);
    return is_staff_only(path);
}

bool lab_is_private(const struct lab *lab, const char *path)
{
    struct stat ours, theirs;
    const char *marks = lab_setting(lab, "MARKS");
    if (*marks && starts_with(path_base(path), marks_typed_prefix(marks)))
        return true;
    FOR_EACH (char, setting, PRIVATE_SETTINGS)
        if (*lab_setting(lab, setting) && stat(lab_setting(lab, setting), &ours) == 0 &&
            stat(path, &theirs) == 0 && ours.st_dev == theirs.st_dev &&
            ours.st_ino == theirs.st_ino)
            return true;
    return false;
}

bool is_reserved(const char *path)
{
    static const char *const places[] = {
        "partial",    "checks",  "eval",        "submission",       "graded",        "regrade",
        ".makegrade", "handout", "handout.zip", "autograder_build", "autograder.zip"};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        if (path_within(path, places[i]))
            return true;
    return is_staff_only(path);
}

bool is_target(const char *name)
{
    return strstr(" " TARGETS " ", format(" %s ", name)) || starts_with(name, "try-") ||
           starts_with(name, "mg-");
}

struct list step_reads(const struct step *step)
{
    struct list paths = {0};
    list_extend(&paths, step->consumes);
    list_extend(&paths, step->uses);
    return paths;
}
