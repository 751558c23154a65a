#include "lab/template.h"
#include "base/file.h"
#include "base/path.h"
#include "lab/files.h"

static struct list templates_at(const char *source)
{
    struct list names = files_at("partial", source), templates = {0};
    FOR_EACH (char, name, names)
        list_add(&templates, entry_from_file(name, path_join("partial", name)));
    return templates;
}

struct list step_templates(const struct step *step)
{
    struct list templates = {0};
    FOR_EACH (char, source, step->starts_from)
        list_extend(&templates, templates_at(source));
    return templates;
}

/* A folder is seeded once, so that a file the student has renamed does not come back. */
static bool is_begun(const char *source)
{
    return is_folder(source) ? files_at(".", source).count > 0 : exists(source);
}

struct list templates_unseeded(const struct lab *lab)
{
    struct list templates = {0};
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, source, step->starts_from)
            if (!lab->from && !is_begun(source))
                list_extend(&templates, templates_at(source));
    return templates;
}

bool template_equals(const struct entry *template, struct text content)
{
    struct text ours = text_plain(template->content), theirs = text_plain(content);
    bool equal = text_equal(ours, theirs);
    text_free(&ours);
    text_free(&theirs);
    return equal;
}
