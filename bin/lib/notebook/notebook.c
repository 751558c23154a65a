#include "notebook/notebook.h"

#define AGAIN "Save it again from your notebook editor"

bool is_notebook_name(const char *name)
{
    return ends_with(name, ".ipynb");
}

/* Just past the JSON string that opens at AT; END if it does not close. */
static const char *past_string(const char *at, const char *end)
{
    while ((at = memchr(at + 1, '"', (size_t)(end - at - 1)))) {
        const char *escape = at;
        while (escape[-1] == '\\')
            escape--;
        if ((at - escape) % 2 == 0)
            return at + 1;
    }
    return end;
}

static bool names_a_result(const char *key, int depth, bool with_outputs)
{
    enum { IN_METADATA = 2, IN_CELL = 3 };
    return (depth == IN_METADATA && starts_with(key, "\"widgets\"")) ||
           (depth == IN_CELL && !with_outputs && starts_with(key, "\"outputs\""));
}

/* Empties the results of running it, which may be past all that json_parse takes. Their line ends
 * stay, so that a message names the right line. */
static struct text without_results(struct text content, bool with_outputs)
{
    struct text kept = text_of("");
    const char *end = content.data + content.size, *key = "", *pending = content.data;
    int depth = 0, emptying = 0;
    for (const char *at = content.data; at < end; at++) {
        if (*at == '"') {
            key = at;
            at = past_string(at, end) - 1;
        } else if (*at == '[' || *at == '{') {
            if (!emptying && names_a_result(key, depth, with_outputs)) {
                text_add(&kept, pending, (size_t)(at + 1 - pending));
                emptying = depth + 1;
            }
            depth++;
            key = "";
        } else if ((*at == ']' || *at == '}') && depth-- == emptying && emptying) {
            pending = at;
            emptying = 0;
        } else if (*at == '\n' && emptying) {
            text_add(&kept, at, 1);
        }
    }
    if (!emptying)
        text_add(&kept, pending, (size_t)(end - pending));
    return kept;
}

static const char *why_no_json(struct text content, const char *error)
{
    const char *start = content.data + strspn(content.data, " \t\r\n" BYTE_ORDER_MARK);
    if (strlen(content.data) != content.size)
        return "is not text in UTF-8, as a notebook is. " AGAIN;
    if (!*start)
        return "is empty. " AGAIN;
    if (*start == '<')
        return "is a web page, not a notebook. Download the notebook itself, as .ipynb";
    if (*start != '{')
        return "is plain text, such as a script, not a notebook. Renaming a file does not make it "
               "one. " AGAIN;
    if (starts_with(error, "Unfinished"))
        return "is cut short, perhaps by an interrupted download. " AGAIN;
    return format("is damaged: %s. " AGAIN, excerpt_line(error));
}

static bool add_string(struct text *text, jv string)
{
    bool is_string = json_is(string, JV_KIND_STRING);
    if (is_string)
        text_add(text, jv_string_value(string), (size_t)jv_string_length_bytes(jv_copy(string)));
    return is_string;
}

char *notebook_string(jv value)
{
    struct text text = text_of("");
    bool valid = json_is(value, JV_KIND_ARRAY) || add_string(&text, value);
    JSON_EACH (part, value)
        valid &= add_string(&text, part);
    if (!valid) {
        text_free(&text);
        return NULL;
    }
    char *out = text.data;
    for (const char *at = text.data; at < text.data + text.size; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *out++ = (char)(*at == '\r' ? '\n' : *at ? *at : ' ');
    *out = '\0';
    return text.data;
}

static const char *read_cells(struct notebook *notebook, jv json)
{
    jv format_number = json_get(json, "nbformat");
    if (json_is(format_number, JV_KIND_NUMBER) && jv_number_value(format_number) != 4)
        return format("is in nbformat %g, not 4. Open it in Jupyter and save it again",
                      jv_number_value(format_number));
    if (!json_is(format_number, JV_KIND_NUMBER) || !json_is(json_get(json, "cells"), JV_KIND_ARRAY))
        return "is JSON, but not a notebook: it lacks \"cells\" or \"nbformat\". " AGAIN;
    struct list types = LIST("code", "markdown", "raw");
    JSON_EACH (each, json_get(json, "cells")) {
        struct cell *cell = NEW(struct cell, .number = (int)notebook->cells.count + 1,
                                .type = json_get_text(each, "cell_type", ""),
                                .source = notebook_string(json_get(each, "source")), .json = each);
        if (!list_has(types, cell->type) || !cell->source)
            return format("is damaged: cell %d has no proper type or source. " AGAIN, cell->number);
        role_read(cell);
        list_add(&notebook->cells, cell);
    }
    notebook->metadata = json_get(json, "metadata");
    notebook->json = json;
    return NULL;
}

static struct notebook *parse(struct text content, bool with_outputs, const char **problem)
{
    content.data = (char *)text_string(&content);
    /* Looked for first, since a conflict is most often among the outputs. */
    if (strstr(content.data, "\n<<<<<<< ") || starts_with(content.data, "<<<<<<< ")) {
        *problem = "holds an unresolved merge conflict, in lines that start with <<<<<<<. Keep one "
                   "side of each, or restore the file from git";
        return NULL;
    }
    struct notebook *notebook = allocate(sizeof *notebook);
    struct text text = without_results(content, with_outputs);
    const char *error;
    jv json;
    *problem = json_parse(text.data, text.size, &json, &error) ? read_cells(notebook, json)
                                                               : why_no_json(content, error);
    text_free(&text);
    return *problem ? NULL : notebook;
}

struct notebook *notebook_parse(struct text content, const char **problem)
{
    return parse(content, false, problem);
}

struct notebook *notebook_parse_with_outputs(struct text content, const char **problem)
{
    struct notebook *notebook = parse(content, true, problem);
    return notebook ? notebook : parse(content, false, problem);
}

void notebook_free(struct notebook *notebook)
{
    FOR_EACH (struct cell, cell, notebook->cells)
        free((char *)cell->source);
    list_free(&notebook->cells);
    jv_free(notebook->json);
    free(notebook);
}
