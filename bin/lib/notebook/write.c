#include "notebook/write.h"

jv cell_json(const char *type, const char *source, jv metadata, jv attachments)
{
    bool is_code = same(type, "code");
    jv lines = jv_array();
    for (size_t size; *source; source += size) {
        size = strcspn(source, "\n");
        size += source[size] == '\n';
        lines = jv_array_append(lines, jv_string_sized(source, (int)size));
    }
    return JSON_OBJECT(
        {"attachments", ONLY_IF(!is_code && json_count(attachments), jv_copy(attachments))},
        {"cell_type", jv_string(type)}, {"execution_count", ONLY_IF(is_code, jv_null())},
        {"metadata", metadata}, {"outputs", ONLY_IF(is_code, jv_array())}, {"source", lines});
}

struct text notebook_text(jv cells, jv metadata, int minor)
{
    jv dumped = jv_dump_string(JSON_OBJECT({"cells", cells}, {"metadata", metadata},
                                           {"nbformat", jv_number(4)},
                                           {"nbformat_minor", jv_number(minor)}),
                               JV_PRINT_PRETTY | JV_PRINT_SPACE0 | JV_PRINT_SORTED);
    return text_of(format("%s\n", jv_string_value(dumped)));
}

/* Editors differ in whether they split an attachment's text into lines. */
static jv joined_attachments(jv attachments)
{
    jv joined = jv_object();
    FOR_EACH (char, name, json_keys(attachments)) {
        jv bundle = jv_object();
        FOR_EACH (char, type, json_keys(json_get(attachments, name))) {
            const char *data = notebook_string(json_get(json_get(attachments, name), type));
            json_set_text(&bundle, type, data ? data : "");
        }
        json_set(&joined, name, bundle);
    }
    return joined;
}

struct text notebook_essence(struct text content)
{
    enum { LAST_WITHOUT_IDS = 4 };
    const char *problem;
    struct notebook *notebook = notebook_parse(content, &problem);
    if (!notebook)
        return content;
    jv cells = jv_array();
    FOR_EACH (struct cell, cell, notebook->cells) {
        jv metadata = jv_object();
        if (cell->grade_id)
            json_set(&metadata, "nbgrader", JSON_OBJECT({"grade_id", jv_string(cell->grade_id)}));
        if (cell->grade_id || *trimmed(cell->source))
            json_append(&cells, cell_json(cell->type, cell->source, metadata,
                                          joined_attachments(json_get(cell->json, "attachments"))));
    }
    return notebook_text(cells, jv_object(), LAST_WITHOUT_IDS);
}

bool notebook_is_derived(struct text content)
{
    const char *problem;
    const struct notebook *notebook = notebook_parse(content, &problem);
    return notebook && json_has(notebook->metadata, OUR_METADATA);
}
