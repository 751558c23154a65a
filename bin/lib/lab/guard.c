#include "lab/guard.h"
#include "base/region.h"
#include "base/xml.h"
#include "lab/contents.h"
#include "lab/files.h"
#include "lab/leak-notebook.h"
#include "lab/leak.h"
#include "lab/notebooks.h"
#include "lab/rules.h"
#include "lab/template.h"

static void guard_lines(struct list index, const struct entry *solution,
                        const struct entry *template, struct list *findings)
{
    const char *path = path_join("solution", solution->name);
    struct redaction made = redact(solution->content, SOLUTIONS, path);
    /* What is between markers is secret even if the same lines stand outside them too. */
    leak_find_lines(index, entry_new(path, made.blocks ? made.removed : solution->content, false),
                    template && !made.blocks ? template->content : text_of(""), findings);
}

static void guard_solution(struct list index, struct list outputs, struct list templates,
                           struct list *findings)
{
    FOR_EACH (struct entry, solution, entries_from_folder("solution")) {
        const struct entry *template = entry_find(templates, solution->name);
        const char *path = path_join("solution", solution->name);
        size_t before = findings->count;
        if (template && leak_is_same_code(template->content, solution->content))
            list_add(findings, format("partial/%s equals %s, comments aside. Take the answer out "
                                      "of it, or if students need not change the file, delete %s",
                                      solution->name, path, path));
        if (!leak_find_notebook(index, outputs, solution, template, findings))
            guard_lines(index, solution, template, findings);
        if (findings->count == before)
            leak_find_copy(index, entry_new(path, solution->content, false), findings);
    }
}

/* The place, if students must not see it, in which the file at PATH really lies; or NULL. */
static const char *private_place(const struct lab *lab, const char *path)
{
    struct list places = list_words("solution wrong hidden eval submission graded regrade "
                                    "autograder_build autograder.zip " TEMPLATE_SCORES);
    const char *real = path_absolute(path);
    list_extend(&places, student_files(lab, "."));
    FOR_EACH (char, place, places)
        if (path_within(real, path_absolute(place)))
            return place;
    return NULL;
}

/* Comparing text would miss these leaks: a link into a private folder, and solution markers in a
 * file outside solution/. */
static void guard_origin(const struct lab *lab, const struct entry *entry, bool has_cells,
                         struct list *findings)
{
    const char *place =
        file_holds(entry->name, entry->content) ? private_place(lab, entry->name) : NULL;
    struct redaction made =
        has_cells ? (struct redaction){0} : redact(entry->content, SOLUTIONS, entry->name);
    if (place)
        list_add(findings,
                 format("%s comes from %s, which is not for students", entry->name, place));
    else if (!has_cells && is_notebook_name(entry->name) &&
             strstr(entry->content.data, "END SOLUTION"))
        list_add(findings, format("%s has solution markers, and is too damaged to be read by cell",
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

/* Not as part of a longer name, as main.c is of the symbol main.cold. Python alone puts no
 * terminator after a name. */
static bool holds_name(const struct entry *entry, const char *name)
{
    const char *start = entry->content.data, *end = start + entry->content.size;
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), name, strlen(name))); at++)
        if (at > start && !is_word_letter(at[-1]) &&
            (ends_with(entry->name, ".pyc") || !is_word_letter(at[strlen(name)])))
            return true;
    return false;
}

/* Compilers write the name of the source into what they make. */
static void guard_compiled(const struct entry *entry, struct list *findings)
{
    if (!is_product(entry->name) && !(entry->content.size && is_machine_code(entry->content.data)))
        return;
    FOR_EACH (char, name, folder_files("solution")) {
        const char *source = path_base(name);
        if (strchr(source, '.') && !ends_with(source, ".h") && holds_name(entry, source))
            list_add_new(findings, format("%s was compiled from a file named like solution/%s",
                                          entry->name, name));
    }
}

/* What PUBLISH does not name, with all that is packed inside it. */
static struct list unvouched(const struct lab *lab, struct list entries, struct list *findings)
{
    struct list all = {0}, names = {0};
    FOR_EACH (struct entry, entry, entries) {
        /* The copied notebooks only repeat the templates. */
        if (list_has(lab->published, entry->name) || path_within(entry->name, COPIED_NOTEBOOKS))
            continue;
        list_add(&all, entry);
        if (!contents_add(&all, entry))
            list_add(findings, format("%s is an archive that cannot be read through", entry->name));
        if (is_file(entry->name) && !list_has(lab->makefiles, entry->name))
            list_add(&names, entry->name);
    }
    FOR_EACH (char, name, rules_secret_products(lab, names))
        list_add(findings, format("a rule makes %s from the staff's files", name));
    return all;
}

/* A Kattis package keeps its secrets under names of its own. */
static void guard_package(const struct lab *lab, const char *name, struct list *findings)
{
    for (const char *folder = path_folder(name); !same(folder, path_folder(folder));
         folder = path_folder(folder)) {
        bool secret = ends_with(format("/%s", folder), "/data/secret") && ends_with(name, ".ans");
        bool solved = ends_with(folder, "/submissions") &&
                      is_file(path_join(path_folder(folder), "problem.yaml"));
        if ((secret || solved) && !path_within_any(name, lab->published))
            list_add_new(
                findings,
                format("%s is a Kattis problem's secret, so the problem belongs in hidden/",
                       folder));
    }
}

/* A notebook's export, or any highlighted listing, has tags between the words of its code. What
 * PowerShell redirects is UTF-16, with a NUL beside each ASCII letter. */
static struct list readable_texts(struct list entries)
{
    struct list texts = {0};
    FOR_EACH (struct entry, entry, entries) {
        const char *name = format("the text of %s", entry->name);
        struct text bytes = entry->content;
        if (ends_with(folded(entry->name), ".html") || ends_with(folded(entry->name), ".htm"))
            list_add(&texts, entry_new(name, text_of(html_text(bytes)), false));
        else if (starts_as_utf16(text_string(&bytes)))
            list_add(&texts, entry_new(name, text_without_nuls(bytes), false));
    }
    return texts;
}

void guard_handout(const struct lab *lab, struct list handout)
{
    struct list findings = {0}, secrets = {0}, wrongs = {0}, templates = lab_templates(lab);
    struct list entries = unvouched(lab, handout, &findings);
    struct cell_texts cells = {0};
    FOR_EACH (struct entry, entry, entries)
        guard_compiled(entry, &findings);
    FOR_EACH (struct entry, entry, entries) {
        guard_origin(lab, entry, leak_add_cells(&cells, entry, &findings), &findings);
        guard_package(lab, entry->name, &findings);
    }
    list_extend(&entries, readable_texts(entries));
    list_extend(&entries, cells.sources);
    list_extend(&entries, cells.outputs);
    struct list index = leak_index(entries);
    guard_solution(index, cells.outputs, templates, &findings);
    entries_add_under(&wrongs, "wrong", entries_from_folder("wrong"));
    FOR_EACH (struct entry, wrong, wrongs)
        leak_find_copy(index, wrong, &findings);
    entries_add_under(&secrets, "hidden", entries_from_folder("hidden"));
    FOR_EACH (char, setting, PRIVATE_SETTINGS) {
        const char *path = lab_setting(lab, setting);
        if (is_file(path) && !entry_find(secrets, path))
            list_add(&secrets, entry_from_file(path, path));
    }
    FOR_EACH (struct entry, secret, secrets)
        if (!is_borrowed(secret->name) || lab_is_private(lab, secret->name))
            leak_find_file(index, secret, secrets, &findings);
    FOR_EACH (char, finding, findings)
        fprintf(stderr, "leak: %s\n", finding);
    if (findings.count)
        die("there is no handout, because it would give answers away. Take them out of the files "
            "that students get. If students may see those lines, put them in the template; if a "
            "whole file, name it in PUBLISH");
}
