#include "lab/template.h"
#include "lab/files.h"
#include "lab/issued.h"
#include "lab/redact.h"

static struct list derived_at(const char *source)
{
    struct list names = files_at("solution", source), templates = {0};
    FOR_EACH (char, name, names) {
        const char *path = path_join("solution", name);
        struct redaction made = redact(file_read(path), path);
        if (made.blocks)
            list_add(&templates, entry_new(name, made.template, is_executable(path)));
    }
    return templates;
}

static struct list templates_at(const char *source)
{
    struct list names = files_at("partial", source), templates = derived_at(source);
    FOR_EACH (char, name, names)
        if (!entry_find(templates, name) && !is_withdrawn(path_join("partial", name)))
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

struct list lab_templates(const struct lab *lab)
{
    struct list templates = {0};
    FOR_EACH (struct step, step, lab->steps) {
        struct list more = step_templates(step);
        FOR_EACH (struct entry, template, more)
            if (!entry_find(templates, template->name))
                list_add(&templates, template);
    }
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
            if (!is_begun(source))
                list_extend(&templates, templates_at(source));
    return templates;
}

bool template_equals(const struct entry *template, struct text content)
{
    if (templates_are_listed())
        return is_issued_template(template->name, content);
    return text_equal(template_plain(template->content), template_plain(content));
}

void templates_warn_of_unused(const struct lab *lab)
{
    struct list templates = lab_templates(lab);
    FOR_EACH (struct entry, template, templates) {
        const char *path = path_join("partial", template->name);
        if (is_file(path) && !template_equals(template, file_read(path)))
            say("%s is not used, because solution/%s has markers. Delete it", path, template->name);
    }
}
