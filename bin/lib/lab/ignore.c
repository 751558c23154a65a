#include "lab/ignore.h"
#include "lab/issued.h"

#define ALWAYS_IGNORED                                                                             \
    "/eval/\n/submission/\n/graded/\n__pycache__/\n"                                               \
    "/" EARLIER_TEMPLATES "\n/" BUILT_FOR "\n.makegrade-*.tmp\n*.from-partial-*\n"

static void ignore(struct text *text, const char *path)
{
    text_put(text, "/");
    for (const char *at = path; *at; at++)
        text_printf(text, "%s%c", strchr("\\*?[ ", *at) ? "\\" : "", *at);
    text_put(text, "\n");
}

struct entry *ignore_file(const struct lab *lab, struct list built_there)
{
    struct text text = text_of(ALWAYS_IGNORED);
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, output, step->outputs)
            if (!step_is_secret(step))
                ignore(&text, output);
    FOR_EACH (char, path, built_there)
        ignore(&text, path);
    return entry_new(".gitignore", text, false);
}
