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
        FOR_EACH (struct entry, template, step_templates(step))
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

static struct list templates_unseeded(const struct lab *lab)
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
    FOR_EACH (struct entry, template, lab_templates(lab)) {
        const char *path = path_join("partial", template->name);
        if (is_file(path) && !template_equals(template, file_read(path)))
            say("%s is not used, because solution/%s has markers. Delete it", path, template->name);
    }
}

static char *rescue_path(const struct entry *template)
{
    return format("%s.from-partial-%.6s", template->name, digest_of(template->content));
}

static bool is_untouched(const char *name)
{
    return is_file(name) && is_issued_template(name, file_read(name));
}

/* The student is reminded until the work has been copied out and their own file is begun. */
static bool holds_stray_work(const struct entry *template)
{
    return !is_issued_template(template->name, template->content) &&
           (!exists(rescue_path(template)) || is_untouched(template->name));
}

static bool was_corrected(const struct entry *template)
{
    return is_untouched(template->name) &&
           !is_latest_template(template->name, file_read(template->name));
}

static struct list handed_out(const struct lab *lab)
{
    return templates_are_listed() ? lab_templates(lab) : (struct list){0};
}

bool lab_is_seeded(const struct lab *lab)
{
    FOR_EACH (struct entry, template, handed_out(lab))
        if (holds_stray_work(template) || was_corrected(template))
            return false;
    return templates_are_remembered() && !templates_unseeded(lab).count;
}

void lab_seed(const struct lab *lab)
{
    struct list unseeded = templates_unseeded(lab), templates = handed_out(lab);
    FOR_EACH (struct entry, template, unseeded)
        if (file_create(template->name, template->content, template->executable))
            printf("Created %s from its template.\n", template->name);
    if (!templates_are_remembered())
        templates_remember();
    FOR_EACH (struct entry, template, templates) {
        const char *name = template->name;
        if (holds_stray_work(template)) {
            file_create(rescue_path(template), template->content, false);
            printf("You edited partial/%s, which is only the template and is not graded.\n"
                   "Your work belongs in %s. A copy of what you wrote is saved as %s.\n",
                   name, name, rescue_path(template));
        } else if (was_corrected(template)) {
            printf("The template of %s has been corrected. You have not changed yours, so delete "
                   "it and run make to get the new one.\n",
                   name);
        }
    }
}

static void lay_over(struct list *entries, struct entry *entry)
{
    struct entry *beneath = entry_find(*entries, entry->name);
    if (beneath)
        *beneath = *entry;
    else
        list_add(entries, entry);
}

struct list lab_answer(const struct lab *lab, struct list folders)
{
    struct list entries = lab_templates(lab);
    FOR_EACH (char, folder, folders) {
        FOR_EACH (char, name, student_files(lab, folder))
            lay_over(&entries, entry_from_file(name, path_join(folder, name)));
    }
    return entries;
}
