#include "lab/editions.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "lab/template.h"

#include <stdio.h>

#define ISSUED ".makegrade/templates"
#define EARLIER ".makegrade/earlier-templates" /* no handout holds it, so none overwrites it */

static char *line_for(const char *name, struct text content)
{
    return format("%s %s", digest_of(template_plain(content)), name);
}

static struct list lines_in(const char *path)
{
    return list_split(is_file(path) ? file_read_typed(path).data : "", "\n");
}

struct entry *editions_entry(struct list templates)
{
    struct text text = text_of("");
    FOR_EACH (struct entry, template, templates)
        text_printf(&text, "%s\n", line_for(template->name, template->content));
    return entry_new(ISSUED, text, false);
}

bool editions_are_listed(void)
{
    return is_file(ISSUED);
}

bool is_edition(const char *name, struct text content)
{
    const char *line = line_for(name, content);
    return list_has(lines_in(ISSUED), line) || list_has(lines_in(EARLIER), line);
}

static struct list all_editions(void)
{
    struct list lines = lines_in(EARLIER);
    list_extend(&lines, lines_in(ISSUED));
    list_sort_unique(&lines);
    return lines;
}

static char *rescue_path(const struct entry *template)
{
    return format("%s.from-partial-%.6s", template->name, digest_of(template->content));
}

static bool is_untouched(const char *name)
{
    return is_file(name) && is_edition(name, file_read(name));
}

/* Work in partial/ needs a word until it is saved and the student's own file is begun. */
static bool holds_stray_work(const struct entry *template)
{
    return !is_edition(template->name, template->content) &&
           (!exists(rescue_path(template)) || is_untouched(template->name));
}

static bool was_corrected(const struct entry *template)
{
    return is_untouched(template->name) &&
           !list_has(lines_in(ISSUED), line_for(template->name, file_read(template->name)));
}

bool editions_are_settled(const struct lab *lab)
{
    if (lab->from || !editions_are_listed())
        return true;
    struct list templates = lab_templates(lab);
    FOR_EACH (struct entry, template, templates)
        if (holds_stray_work(template) || was_corrected(template))
            return false;
    return all_editions().count == lines_in(EARLIER).count;
}

void editions_attend(const struct lab *lab)
{
    if (editions_are_settled(lab))
        return;
    struct list templates = lab_templates(lab);
    file_replace(EARLIER, text_of(list_join(all_editions(), "\n")), false);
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
