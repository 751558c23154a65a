#include "lab/handout.h"
#include "lab/carried.h"
#include "lab/copy.h"
#include "lab/devcontainer.h"
#include "lab/files.h"
#include "lab/guard.h"
#include "lab/ignore.h"
#include "lab/issued.h"
#include "lab/needs.h"
#include "lab/rebuilt.h"
#include "lab/template.h"

/* The pictures and pages that the instructions link to. */
static void add_instructions(struct list *entries, const struct lab *lab)
{
    struct list names = LIST("README.md", "requirements.txt");
    const char *text = is_file("README.md") ? file_read("README.md").data : "";
    for (const char *at = text; (at = strstr(at, "](")); at++) {
        const char *name =
            path_inside(replaced(substring(at + 2, strcspn(at + 2, ")# \n")), "%20", " "));
        if (name && !is_reserved(name) && !is_source(lab, name) && !is_accepted(lab, name) &&
            !lab_producer(lab, name))
            list_add(&names, name);
    }
    FOR_EACH (char, name, names)
        if (is_file(name) && !is_source(lab, name) && !entry_find(*entries, name))
            list_add(entries, entry_from_file(name, name));
}

static bool is_named_openly(const struct lab *lab, const char *name)
{
    FOR_EACH (struct step, step, lab->steps)
        if (!step_is_secret(step) && (list_has(step->named, name) || list_has(step->uses, name) ||
                                      list_has(step->consumes, name)))
            return true;
    return false;
}

/* Only a warning, since a step that students run may really need the file. */
static void warn_of_secret_checkers(const struct lab *lab, struct list entries)
{
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, name, step->named)
            if (step_is_secret(step) && entries_reach(entries, name) && !is_named_openly(lab, name))
                say("students get %s, which the secret step %s names. If they must not, move it "
                    "to hidden/",
                    name, step->name);
}

static void add_published(struct list *entries, const struct lab *lab)
{
    FOR_EACH (char, path, lab->published) {
        if (!exists(path) && !entry_find(*entries, path))
            die("PUBLISH: %s does not exist. Add it, or correct the name", path);
        FOR_EACH (char, name, files_at(".", path))
            if (!entry_find(*entries, name))
                list_add(entries, entry_from_file(name, name));
    }
}

static void explain_omissions(const struct lab *lab, struct list entries)
{
    FOR_EACH (struct step, step, lab->steps) {
        FOR_EACH (char, path, step_needs(lab, step))
            if (lab_keeps_secret(lab, path) && !is_staff_only(path))
                say("%s is graded only on the server, since a rule makes %s from the staff's "
                    "files. "
                    "If students may have that, name it in PUBLISH",
                    step->name, path);
        if (step->hides_tests && !step->uses_hidden)
            say("%s is graded only on the server, since it has tests that are not visible",
                step->name);
        FOR_EACH (char, name, step->doubtful)
            if (!step_is_secret(step) && !entries_reach(entries, name))
                say("%s/ is left out. If %s.evaluate means that folder, write it with the slash",
                    name, step->name);
    }
}

void lab_handout(const struct lab *lab, const char *proof)
{
    const char *folder = lab_out(lab, "handout"), *zip = lab_out(lab, "handout.zip");
    templates_warn_of_unused(lab);
    struct list carried = carried_files(lab), templates = lab_templates(lab);
    struct list entries = lab_copy(lab, STUDENTS, carried_include(carried), proof);
    if (!templates.count)
        say("students get no template: solution/ has no markers, and there is no partial/");
    add_published(&entries, lab);
    add_instructions(&entries, lab);
    struct list built_there = rebuilt_files(lab, entries, carried_include(carried));
    list_extend(&entries, issued_lists(entries, templates, built_there));
    list_add(&entries, ignore_file(lab, built_there));
    guard_handout(lab, entries);
    explain_omissions(lab, entries);
    warn_of_secret_checkers(lab, entries);
    list_extend(&entries, carried); /* none of it is the lab's, so the guard need not read it */
    list_extend(&entries, devcontainer_files(lab, entries));
    copy_write(lab, entries, folder, zip);
    printf("Created %s/ and %s, with %zu files\n", folder, zip, entries.count);
}
