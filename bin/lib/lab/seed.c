#include "lab/seed.h"
#include "base/digest.h"
#include "lab/issued.h"
#include "lab/template.h"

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
    struct list templates = handed_out(lab);
    FOR_EACH (struct entry, template, templates)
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
