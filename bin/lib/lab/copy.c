#include "lab/copy.h"
#include "base/archive.h"
#include "lab/built.h"
#include "lab/files.h"
#include "lab/inputs.h"
#include "lab/template.h"

static void add_new(struct list *entries, const char *name)
{
    if (!entry_find(*entries, name))
        list_add(entries, entry_from_file(name, name));
}

static struct text with_include(const char *makefile, const char *include)
{
    struct text text = file_read_typed(makefile), changed = {0};
    const char *chosen = NULL;
    bool sure = false;
    for (const char *line = text.data; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        char *words = trimmed(substring(line, strcspn(line, "#\n")));
        bool ours = strstr(words, "lab.mk") || strstr(words, "grade-config");
        if ((starts_with(words, "include ") || starts_with(words, "include\t")) &&
            (ours || !sure)) {
            chosen = line;
            sure = ours;
        }
    }
    if (!chosen)
        die("%s must end with the line that includes lab.mk", makefile);
    text_add(&changed, text.data, (size_t)(chosen - text.data));
    text_printf(&changed, "%s%s", include, chosen + strcspn(chosen, "\n"));
    return changed;
}

static bool is_secret_command(const struct lab *lab, const char *variable)
{
    FOR_EACH (struct step, step, lab->steps)
        if (step_is_secret(step) && same(variable, format("%s.evaluate", step->name)))
            return true;
    return false;
}

/* A secret step's command may hold its answers, and a student's make never runs it. */
static struct text without_secret_commands(const struct lab *lab, struct text makefile)
{
    struct text kept = text_of("");
    bool dropping = false, defining = false;
    for (char *rest = text_plain(makefile).data, *line; (line = strsep(&rest, "\n"));) {
        struct list words = list_split(substring(line, strcspn(line, "=#")), " \t+:?!");
        if (words.count && is_secret_command(lab, words.items[words.count - 1])) {
            defining |= list_has(words, "define");
            dropping |= defining || line[strcspn(line, "=#")] == '=';
        }
        if (!dropping)
            text_printf(&kept, "%s%s", line, rest ? "\n" : "");
        defining &= !list_has(words, "endef");
        dropping &= defining || ends_with(line, "\\");
    }
    return kept;
}

static char *make_escaped(const char *value)
{
    return replaced(replaced(value, "$", "$$"), "#", "\\#");
}

/* The copy is in another folder and is made without this command line, but must be the same lab. */
static struct text pinned_settings(const struct lab *lab, enum audience audience)
{
    struct text text = text_of("# Written by makegrade when this copy of the lab was made.\n");
    text_printf(&text, "mg_copy := %s\nLAB := %s\n", audience == STUDENTS ? "handout" : "server",
                make_escaped(lab->name));
    FOR_EACH (char, name, lab->overridden)
        if (*lab_setting(lab, name) && !(audience == STUDENTS && is_secret_command(lab, name)) &&
            !list_has(list_words("LAB FROM OUT CONFINE PYTHON CONFIG SHARED"), name))
            text_printf(&text, "%s := %s\n", name, make_escaped(lab_setting(lab, name)));
    FOR_EACH (struct step, step, lab->steps)
        if (audience == STUDENTS && step->evaluate && step_is_secret(step))
            text_printf(&text, "%s.evaluate := hidden/on-the-server\n", step->name);
    return text;
}

static void add_makefiles(struct list *entries, const struct lab *lab, const char *include)
{
    FOR_EACH (char, makefile, lab->makefiles) {
        if (!path_inside(makefile) || is_staff_only(makefile))
            die("the lab includes %s, which a copy of it would lack. Move it into the lab's folder",
                makefile);
        if (makefile == lab->makefiles.items[0])
            list_add(entries, entry_new(makefile, with_include(makefile, include), false));
        else
            add_new(entries, makefile);
    }
}

/* A program that one of the lab's rules compiles may not run elsewhere, so it is built there. */
static bool is_rebuilt_there(const struct lab *lab, const char *name)
{
    return is_compiled(name) &&
           spawn_wait(LIST(lab->make, "-qB", "-f", lab->makefiles.items[0], name), NULL) == 1;
}

static void add_sources_beside(struct list *entries, const char *program)
{
    FOR_EACH (char, source, folder_names(path_folder(program))) {
        const char *name = path_join(path_folder(program), source);
        if (is_file(name) && is_reserved(name) && !is_litter(name) && !is_product(name))
            add_new(entries, name);
    }
}

/* What the instructor compiled in a folder that students get may well be the solution. So may a
 * word of a command such as `cc -c work/a.c -o a.o`, once that was tried by hand. */
static bool is_stray_product(const struct step *step, const char *name)
{
    return is_product(name) && !list_has(step->consumes, name) && !list_has(step->uses, name);
}

static void add_inputs(struct list *entries, const struct lab *lab, const struct step *step,
                       enum audience audience)
{
    struct inputs inputs = step_inputs(lab, step);
    if (inputs.absent.count)
        die("%s does not exist. Add it, or correct the name", (char *)inputs.absent.items[0]);
    FOR_EACH (struct input, input, inputs.files) {
        if (input->owner != INSTRUCTOR)
            continue;
        if (is_rebuilt_there(lab, input->name))
            add_sources_beside(entries, input->name);
        else if (audience == STUDENTS && is_stray_product(step, input->name))
            say("%s is compiled, so it is left out. If students need it, name it in %s.%s",
                input->name, step->name, input->for_checker ? "uses" : "consumes");
        else
            add_new(entries, input->name);
    }
}

struct list lab_copy(const struct lab *lab, enum audience audience, const char *include)
{
    struct list entries = {0};
    add_makefiles(&entries, lab, include);
    FOR_EACH (struct entry, makefile, entries)
        if (audience == STUDENTS)
            makefile->content = without_secret_commands(lab, makefile->content);
    list_add(&entries, entry_new(".makegrade/copy.mk", pinned_settings(lab, audience), false));
    entries_add_under(&entries, "partial", lab_templates(lab));
    FOR_EACH (struct step, step, lab->steps)
        if (audience == STUDENTS ? !step_is_secret(step) : !step->self_reported)
            add_inputs(&entries, lab, step, audience);
    return entries;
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

void copy_write(struct list entries, const char *folder, const char *zip)
{
    if (folder_names(folder).count && !is_built_copy(folder))
        die("%s/ holds files that makegrade did not put there. Move it away first", folder);
    /* First, so that the folder is known as ours even if we are interrupted. */
    FOR_EACH (struct entry, entry, entries)
        if (ends_with(entry->name, ".makegrade/copy.mk"))
            entry_write(entry, folder);
    file_remove(zip);
    entries_write(entries, folder);
    archive_write(zip, entries);
}
