#include "lab/copy.h"
#include "base/archive.h"
#include "lab/built.h"
#include "lab/censor.h"
#include "lab/files.h"
#include "lab/inputs.h"
#include "lab/notebooks.h"
#include "lab/rules.h"
#include "lab/template.h"
#include "lab/tools.h"
#include "lab/words.h"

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

/* With `=`, so that the paths of this machine can give way to those of the copy's. */
static void pin(struct text *text, const struct lab *lab, const char *name, const char *value)
{
    const char *python = lab_setting(lab, "PYTHON");
    value = replaced(replaced(value, "$", "$$"), "#", "\\#");
    value = replaced(replaced(value, "\n", "$(mg_newline)"), path_absolute("."), "$(CURDIR)");
    text_printf(text, "%s = %s\n", name,
                *python == '/' ? replaced(value, python, "$(PYTHON)") : value);
}

/* Students may still try a secret step, with those of its files that are open. */
static void pin_secret_step(struct text *text, const struct lab *lab, const struct step *step)
{
    struct list open = {0};
    pin(text, lab, format("%s.evaluate", step->name),
        format("%shidden/on-the-server", step->tests_notebooks ? "grade-notebook " : ""));
    FOR_EACH (char, path, step->consumes)
        if (!lab_keeps_secret(lab, path) &&
            !(lab_producer(lab, path) && step_is_secret(lab_producer(lab, path))))
            list_add(&open, path);
    if (step->try && open.count)
        pin(text, lab, format("%s.consumes", step->name), list_join(open, " "));
}

static void pin_for_students(struct text *text, const struct lab *lab, struct list makefiles,
                             const char *include, const char *proof)
{
    bool has_secrets = lab->published.count;
    FOR_EACH (struct step, step, lab->steps) {
        has_secrets |= step->evaluate && step_is_secret(step);
        if (step->evaluate && step_is_secret(step))
            pin_secret_step(text, lab, step);
        else if (is_folder("solution") && *tools_stored(proof, step))
            pin(text, lab, format("%s.needs", step->name), tools_stored(proof, step));
    }
    struct list lost = has_secrets ? censor_makefiles(lab, makefiles, include) : (struct list){0};
    FOR_EACH (char, setting, lost)
        pin(text, lab, substring(setting, strcspn(setting, "=")), strchr(setting, '=') + 1);
}

/* The copy is in another folder and is made without this command line, but must be the same lab. */
static void pin_command_line(struct text *text, const struct lab *lab, enum audience audience)
{
    pin(text, lab, "LAB", lab->name);
    FOR_EACH (char, name, lab->overridden)
        if (*lab_setting(lab, name) && !(audience == STUDENTS && setting_is_secret(lab, name)) &&
            !list_has(list_words("LAB FROM OUT CONFINE PYTHON CONFIG SHARED EARLIER"), name))
            pin(text, lab, name, lab_setting(lab, name));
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

static struct list files_beside(const char *program)
{
    struct list files = {0};
    FOR_EACH (char, source, folder_names(path_folder(program))) {
        const char *name = path_join(path_folder(program), source);
        if (is_file(name) && is_reserved(name) && !is_litter(name) && !is_product(name))
            list_add(&files, name);
    }
    return files;
}

/* Those that its rules name, and that these name in turn, as they do their headers. The others may
 * be a secret step's. */
static struct list sources_beside(const struct lab *lab, const char *program)
{
    struct list files = files_beside(program), sources = {0};
    jv names = jv_object();
    names_collect(&names, text_of(rules_account(lab, program)), "_+-.");
    for (size_t next = 0;; next++) {
        FOR_EACH (char, file, files)
            if (json_has(names, path_base(file)))
                list_add_new(&sources, file);
        if (next == sources.count)
            return sources;
        names_collect(&names, file_read(sources.items[next]), "_+-.");
    }
}

static void add_inputs(struct list *entries, const struct lab *lab, const struct step *step,
                       enum audience audience)
{
    struct inputs inputs = step_inputs(lab, step);
    if (inputs.absent.count)
        die("%s does not exist. Add it, or correct the name", (char *)inputs.absent.items[0]);
    inputs_explain_withheld(step, &inputs);
    FOR_EACH (struct input, input, inputs.files) {
        if (input->owner != INSTRUCTOR ||
            (audience == STUDENTS && list_has(lab->published, input->name)))
            continue;
        struct list names = !is_rebuilt_there(lab, input->name) ? LIST(input->name)
                            : audience == STUDENTS              ? sources_beside(lab, input->name)
                                                                : files_beside(input->name);
        FOR_EACH (char, name, names)
            add_new(entries, name);
    }
}

static struct list notebooks_for(const struct lab *lab, enum audience audience)
{
    struct list sources = {0};
    FOR_EACH (struct step, step, lab->steps)
        list_extend(&sources, step->starts_from);
    return notebooks_tests(lab, sources, audience == THE_SERVER);
}

struct list lab_copy(const struct lab *lab, enum audience audience, const char *include,
                     const char *proof)
{
    struct list entries = {0};
    struct text pinned = text_of("# Written by makegrade when this copy of the lab was made.\n");
    add_makefiles(&entries, lab, include);
    text_printf(&pinned, "mg_copy := %s\n", audience == STUDENTS ? "handout" : "server");
    if (audience == STUDENTS)
        pin_for_students(&pinned, lab, entries, include, proof);
    else
        pin(&pinned, lab, "mg_derived", list_join(lab->derived, " "));
    pin_command_line(&pinned, lab, audience);
    list_add(&entries, entry_new(COPY_MARK, pinned, false));
    entries_add_under(&entries, "partial", lab_templates(lab));
    entries_add_under(&entries, COPIED_NOTEBOOKS, notebooks_for(lab, audience));
    FOR_EACH (struct step, step, lab->steps)
        if (audience == STUDENTS ? !step_is_secret(step) : !step->self_reported)
            add_inputs(&entries, lab, step, audience);
    return entries;
}

void copy_write(const struct lab *lab, struct list entries, const char *folder, const char *zip)
{
    FOR_EACH (char, setting, PRIVATE_SETTINGS) {
        const char *path = lab_setting(lab, setting);
        struct text private = is_file(path) ? file_read(path) : (struct text){0};
        FOR_EACH (struct entry, entry, entries)
            if (private.size && text_equal(entry->content, private))
                die("%s would hold the class's %s, as %s. Keep %s in hidden/, and nowhere else",
                    zip, folded(setting), entry->name, setting);
    }
    list_add(&entries, built_copy_digests(entries));
    built_copy_replace(lab, entries, folder, zip);
    archive_write(zip, entries);
}
