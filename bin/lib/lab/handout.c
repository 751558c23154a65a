#include "lab/handout.h"
#include "lab/built.h"
#include "lab/copy.h"
#include "lab/files.h"
#include "lab/issued.h"
#include "lab/leak.h"
#include "lab/needs.h"
#include "lab/redact.h"
#include "lab/template.h"

#define INCLUDE                                                                                    \
    "include $(or $(shell PATH=\"$$PATH:$$HOME/.local/bin\" grade-config --mk "                    \
    "2>/dev/null),$(error "                                                                        \
    "makegrade is not installed. Get it from your course staff and run this in its folder: "       \
    "make setup install PREFIX=$$HOME/.local))"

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

static struct entry *ignore_file(const struct lab *lab)
{
    struct text text = text_of("/eval/\n/submission/\n/graded/\n__pycache__/\n");
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, output, step->outputs)
            if (!step_is_secret(step))
                text_printf(&text, "/%s\n", output);
    return entry_new(".gitignore", text, false);
}

static void guard_solution(struct list index, struct list templates, struct list *findings)
{
    FOR_EACH (struct entry, solution, entries_from_folder("solution")) {
        const struct entry *template = entry_find(templates, solution->name);
        const char *path = path_join("solution", solution->name);
        struct redaction made = redact(solution->content, path);
        size_t before = findings->count;
        if (template && leak_is_same_code(template->content, solution->content))
            list_add(findings, format("partial/%s equals %s, comments aside. Take the answer out "
                                      "of it, or if students need not change the file, delete %s",
                                      solution->name, path, path));
        /* What is between markers is secret even if the same lines stand outside them too. */
        leak_find_lines(index,
                        entry_new(path, made.blocks ? made.removed : solution->content, false),
                        template && !made.blocks ? template->content : text_of(""), findings);
        if (findings->count == before)
            leak_find_copy(index, entry_new(path, solution->content, false), findings);
    }
}

/* The place, if students must not see it, in which the file at PATH really lies; or NULL. */
static const char *private_place(const struct lab *lab, const char *path)
{
    struct list places = list_words("solution wrong hidden eval submission graded regrade "
                                    "autograder_build autograder.zip");
    const char *real = path_absolute(path);
    list_extend(&places, student_files(lab, "."));
    FOR_EACH (char, place, places)
        if (path_within(real, path_absolute(place)))
            return place;
    return NULL;
}

/* Comparing text would miss these leaks: a link into a private folder, and solution markers in a
 * file outside solution/. */
static void guard_origin(const struct lab *lab, const struct entry *entry, struct list *findings)
{
    const char *place =
        file_holds(entry->name, entry->content) ? private_place(lab, entry->name) : NULL;
    struct redaction made = redact(entry->content, entry->name);
    if (place)
        list_add(findings,
                 format("%s comes from %s, which is not for students", entry->name, place));
    else if (ends_with(entry->name, ".ipynb") && strstr(entry->content.data, "END SOLUTION"))
        list_add(findings,
                 format("%s has solution markers, which cannot be taken out of a notebook",
                        entry->name));
    else if (*trimmed(text_string(&made.removed)))
        list_add(findings, format("%s has lines between solution markers, which are taken out only "
                                  "of the files in solution/",
                                  entry->name));
}

/* A link from hidden/ to a public checker's file is no secret. */
static bool is_borrowed(const char *path)
{
    return path_within(path_absolute(path), path_absolute("checks"));
}

static void guard(const struct lab *lab, struct list entries, struct list templates)
{
    struct list index = leak_index(entries), findings = {0}, secrets = {0}, wrongs = {0};
    FOR_EACH (struct entry, entry, entries)
        guard_origin(lab, entry, &findings);
    guard_solution(index, templates, &findings);
    entries_add_under(&wrongs, "wrong", entries_from_folder("wrong"));
    FOR_EACH (struct entry, wrong, wrongs)
        leak_find_copy(index, wrong, &findings);
    entries_add_under(&secrets, "hidden", entries_from_folder("hidden"));
    FOR_EACH (struct entry, secret, secrets)
        if (!is_borrowed(secret->name))
            leak_find_file(index, secret, secrets, &findings);
    FOR_EACH (char, finding, findings)
        fprintf(stderr, "leak: %s\n", finding);
    if (findings.count)
        die("there is no handout, because it would give answers away. Take them out of the files "
            "that students get. If students may see those lines, put them in the template");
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

void lab_handout(const struct lab *lab)
{
    const char *folder = lab_out(lab, "handout"), *zip = lab_out(lab, "handout.zip");
    if (lab->copy)
        die("this is already a copy of the lab. Make the handout from the staff's own");
    lab_require_secrets(lab);
    /* So that a refusal leaves no older handout to be taken for the new one. */
    if (built_copy_work(lab, folder))
        die("%s has been worked on, and a new handout would lose it. Move %s/ away first",
            built_copy_work(lab, folder), folder);
    built_copy_remove(lab, folder, zip);
    if (!exists(folder))
        file_remove(zip);
    templates_warn_of_unused(lab);
    struct list entries = lab_copy(lab, STUDENTS, INCLUDE), templates = lab_templates(lab);
    if (!templates.count)
        say("students get no template: solution/ has no markers, and there is no partial/");
    add_instructions(&entries, lab);
    list_extend(&entries, issued_lists(entries, templates));
    list_add(&entries, ignore_file(lab));
    guard(lab, entries, templates);
    warn_of_secret_checkers(lab, entries);
    copy_write(entries, folder, zip);
    printf("Created %s/ and %s, with %zu files\n", folder, zip, entries.count);
}
