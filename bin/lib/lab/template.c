#include "lab/template.h"
#include "base/region.h"
#include "lab/files.h"
#include "lab/issued.h"
#include "lab/notebooks.h"
#include "notebook/source.h"
#include "notebook/write.h"

static struct list derived_at(const char *source)
{
    struct list names = files_at("solution", source), templates = {0};
    FOR_EACH (char, name, names) {
        const char *path = path_join("solution", name);
        if (is_notebook_name(name)) {
            if (notebook_source(name))
                list_add(&templates,
                         entry_new(name, notebook_template(notebook_source(name), path), false));
            continue;
        }
        struct redaction made = redact(file_read(path), SOLUTIONS, path);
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
    if (is_notebook_name(template->name) && notebook_is_derived(template->content))
        return text_equal(notebook_essence(template->content), notebook_essence(content));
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

static char *rescue_path(const char *name, struct text content)
{
    return format("%s.from-partial-%.6s", name, digest_of(content));
}

static bool is_untouched(const char *name)
{
    return is_file(name) && is_issued_template(name, file_read(name));
}

/* Replacing the student's file loses nothing if it is a template, or was itself rescued. */
static bool may_follow(const struct entry *template)
{
    if (!is_file(template->name))
        return false;
    struct text own = file_read(template->name);
    return !text_equal(own, template->content) &&
           (is_issued_template(template->name, own) ||
            file_holds(rescue_path(template->name, own), own));
}

static bool holds_stray_work(const struct entry *template)
{
    return !is_issued_template(template->name, template->content) &&
           (!exists(rescue_path(template->name, template->content)) || may_follow(template));
}

/* The copy outlasts the next handout, which overwrites partial/. */
static void rescue(const struct entry *template)
{
    const char *name = template->name, *copy = rescue_path(name, template->content);
    file_create(copy, template->content, false);
    if (may_follow(template))
        file_replace(name, template->content, template->executable || is_executable(name));
    printf("You edited partial/%s, which is only the template. Your work belongs in %s.\n", name,
           name);
    if (file_holds(name, template->content))
        printf("It has been copied there, and is graded. Edit that file from now on.\n");
    else
        printf("Only that file is graded. What you wrote in partial/ is saved as %s.\n", copy);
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
            rescue(template);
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
