#include "lab/ignore.h"
#include "lab/files.h"
#include "lab/needs.h"
#include "lab/rules.h"

#define ALWAYS_IGNORED                                                                             \
    "/eval/\n/submission/\n/graded/\n__pycache__/\n"                                               \
    "/.makegrade/earlier-templates\n.makegrade-*.tmp\n*.from-partial-*\n"

static void ignore(struct text *text, const char *path)
{
    text_put(text, "/");
    for (const char *at = path; *at; at++)
        text_printf(text, "%s%c", strchr("\\*?[ ", *at) ? "\\" : "", *at);
    text_put(text, "\n");
}

/* What the handout lacks is built on the student's machine, with all that leads up to it. */
static struct list built_there(const struct lab *lab, struct list handed_out)
{
    struct list goals = {0}, built = {0};
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, path, step_needs(lab, step))
            if (!step_is_secret(step) && is_file(path) && !entries_reach(handed_out, path) &&
                rules_may_build(lab, path))
                list_add_new(&goals, path);
    FOR_EACH (char, path, rules_targets(lab, goals))
        if (!entries_reach(handed_out, path) && !is_source(lab, path) && !is_staff_only(path))
            list_add_new(&built, path);
    return built;
}

struct entry *ignore_file(const struct lab *lab, struct list handed_out)
{
    struct text text = text_of(ALWAYS_IGNORED);
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, output, step->outputs)
            if (!step_is_secret(step))
                ignore(&text, output);
    FOR_EACH (char, path, built_there(lab, handed_out))
        ignore(&text, path);
    return entry_new(".gitignore", text, false);
}
