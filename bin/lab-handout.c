#include "base/file.h"
#include "base/path.h"
#include "lab/copy.h"
#include "lab/editions.h"
#include "lab/files.h"
#include "lab/prepare.h"
#include "lab/template.h"
#include "leak.h"
#include "redact.h"

#include <stdio.h>
#include <string.h>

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
    struct list solutions = entries_from_folder("solution");
    FOR_EACH (struct entry, solution, solutions) {
        const struct entry *template = entry_find(templates, solution->name);
        const char *path = path_join("solution", solution->name);
        struct redaction made = redact(solution->content, path);
        if (template && text_equal(text_plain(template->content), text_plain(solution->content)))
            list_add(findings,
                     format("partial/%s equals %s. Take the answer out of it; if students "
                            "need not change the file, move it to `consumes`",
                            solution->name, path));
        /* What is between markers is secret even if the same lines stand outside them too. */
        leak_find_lines(index,
                        entry_new(path, made.blocks ? made.removed : solution->content, false),
                        template && !made.blocks ? template->content : text_of(""), findings);
    }
}

static void guard(struct list entries, struct list templates)
{
    struct list index = leak_index(entries), findings = {0}, secrets = {0};
    guard_solution(index, templates, &findings);
    entries_add_under(&secrets, "hidden", entries_from_folder("hidden"));
    FOR_EACH (struct entry, secret, secrets)
        leak_find_file(index, secret, secrets, &findings);
    FOR_EACH (char, finding, findings)
        fprintf(stderr, "leak: %s\n", finding);
    if (findings.count)
        die("there is no handout, because it would give answers away. Take them out of the files "
            "that students get. If students may see those lines, put them in the template");
}

int main(int argc, char **argv)
{
    struct lab *lab = lab_from_command_line(argv, "Builds the students' copy of a lab.", NULL);
    const char *folder = lab_out(lab, "handout"), *zip = lab_out(lab, "handout.zip");
    if (*lab_setting(lab, "_copy"))
        die("this is already a copy of the lab. Make the handout from the staff's own");
    lab_require_secrets(lab);
    lab->role = STAFF;
    /* So that a refusal leaves no older handout to be taken for the new one. */
    copy_remove(folder, zip);
    templates_warn_of_unused(lab);
    struct list entries = lab_copy(lab, STUDENTS, INCLUDE), templates = lab_templates(lab);
    add_instructions(&entries, lab);
    list_add(&entries, editions_entry(templates));
    list_add(&entries, ignore_file(lab));
    guard(entries, templates);
    copy_write(entries, folder, zip);
    printf("Created %s/ and %s, with %zu files\n", folder, zip, entries.count);
    return 0;
}
