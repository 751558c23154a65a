#include "lab/leak-notebook.h"
#include "lab/leak.h"
#include "lab/notebooks.h"
#include "notebook/refuse.h"
#include "notebook/source.h"

static const struct notebook *parsed(const struct entry *entry)
{
    const char *problem;
    if (!strstr(text_string(&entry->content), "\"nbformat\""))
        return NULL;
    return notebook_parse_with_outputs(entry->content, &problem);
}

static struct entry *part_of(const char *name, int number, struct text content)
{
    return entry_new(format("%s, cell %d", name, number), content, false);
}

/* Without warnings, and the like of "<Figure size 640x480>", which any two notebooks share. */
static struct entry *output_of(const char *name, const struct cell *cell)
{
    struct text text = text_of("");
    JSON_EACH (output, json_get(cell->json, "outputs")) {
        jv data = json_get(output, "data");
        struct list parts = {0};
        if (same(json_get_text(output, "name", ""), "stdout"))
            parts = LIST(notebook_string(json_get(output, "text")));
        FOR_EACH (char, type, json_keys(data)) {
            const char *part = notebook_string(json_get(data, type));
            if (part && (list_has(LIST("image/png", "image/jpeg"), type) ||
                         (same(type, "text/plain") && part[strspn(part, "[")] != '<')))
                list_add(&parts, starts_with(type, "image") ? replaced(part, "\n", "") : part);
        }
        text_printf(&text, "%s\n", list_join(parts, "\n"));
    }
    return part_of(format("the output of %s", name), cell->number, text);
}

bool leak_add_cells(struct cell_texts *texts, const struct entry *entry, struct list *findings)
{
    const struct notebook *notebook = parsed(entry);
    if (!notebook)
        return false;
    FOR_EACH (struct cell, cell, notebook->cells) {
        struct entry *source = part_of(entry->name, cell->number, text_of(cell->source));
        list_add(&texts->sources, source);
        list_add(&texts->outputs, output_of(entry->name, cell));
        if (cell_marks_secrets(cell))
            list_add(findings, format("%s has markers of answers or hidden tests, which are taken "
                                      "out only of the notebooks in solution/",
                                      source->name));
    }
    return true;
}

static struct text all_text_of(const struct entry *template)
{
    struct text text = text_of("");
    const struct notebook *notebook = template ? parsed(template) : NULL;
    FOR_EACH (struct cell, cell, notebook ? notebook->cells : (struct list){0})
        text_printf(&text, "%s\n", cell->source);
    return text;
}

static void find_marked(struct list index, struct list outputs, const struct notebook *source,
                        const char *path, struct text given, struct list *findings)
{
    bool answered = false;
    struct list shown = leak_index(outputs);
    FOR_EACH (struct cell_secrets, secrets, notebook_secrets(source, path)) {
        int number = secrets->number;
        /* A hidden test may well repeat a visible one, but an answer is secret wherever it is. */
        leak_find_lines(index, part_of(path, number, secrets->answer), text_of(""), findings);
        leak_find_lines(index, part_of(path, number, secrets->tests), given, findings);
        answered |= secrets->answer.size > 0;
        if (answered)
            leak_find_lines(shown, output_of(path, source->cells.items[number - 1]), given,
                            findings);
    }
}

bool leak_find_notebook(struct list index, struct list outputs, const struct entry *solution,
                        const struct entry *template, struct list *findings)
{
    const struct notebook *notebook = is_notebook_name(solution->name) ? parsed(solution) : NULL;
    const char *path = path_join("solution", solution->name);
    if (!notebook)
        return false;
    struct text given = all_text_of(template);
    if (template && notebook_source(solution->name))
        find_marked(index, outputs, notebook, path, given, findings);
    else
        FOR_EACH (struct cell, cell, notebook->cells)
            leak_find_lines(index, part_of(path, cell->number, text_of(cell->source)), given,
                            findings);
    return true;
}
