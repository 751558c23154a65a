#include "class/report/cells.h"
#include "class/report/page.h"
#include "notebook/notebook.h"

enum { OUTPUT_KIB = 8, MOST_SHOWN = 50 };

/* Empty if VALUE is not nbformat's text. */
static jv bounded_text(jv value, size_t kib)
{
    SCOPED char *text = notebook_string(value);
    SCOPED char *safe = excerpt_of(text ? text : "", text ? strlen(text) : 0, kib * 1024);
    return jv_string(safe);
}

/* Of the first picture in a bundle of MIME types; or NULL. */
static char *picture_address(jv bundle)
{
    static const char *const types[] = {"image/png", "image/jpeg", "image/gif", "image/svg+xml"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        SCOPED char *data = notebook_string(json_get(bundle, types[i]));
        if (!data)
            continue;
        SCOPED char *encoded =
            ends_with(types[i], "xml") ? base64_of((struct text){data, strlen(data)}) : NULL;
        return format("data:%s;base64,%s", types[i], encoded ? encoded : data);
    }
    return NULL;
}

/* HTML and scripts are passed over: each comes with a plain text that stands for it. */
static jv bundle_view(jv bundle, struct list *pictures)
{
    char *address = picture_address(bundle);
    if (!address)
        return JSON_OBJECT({"text", bounded_text(json_get(bundle, "text/plain"), OUTPUT_KIB)});
    list_add(pictures, address);
    return JSON_OBJECT({"picture", jv_number((double)pictures->count - 1)});
}

static jv output_view(jv output, struct list *pictures)
{
    if (json_has(output, "data"))
        return bundle_view(json_get(output, "data"), pictures);
    if (!json_has(output, "ename"))
        return JSON_OBJECT({"text", bounded_text(json_get(output, "text"), OUTPUT_KIB)});
    jv words = JV_ARRAY(jv_copy(json_get(output, "ename")), jv_string(": "),
                        jv_copy(json_get(output, "evalue")));
    jv view = JSON_OBJECT({"text", bounded_text(words, OUTPUT_KIB)}, {"error", jv_true()});
    jv_free(words);
    return view;
}

static jv cell_view(const struct cell *cell, struct list *pictures)
{
    jv shown = jv_array(), attachments = json_get(cell->json, "attachments");
    FOR_EACH (char, name, json_keys(attachments))
        if (json_count(shown) < MOST_SHOWN)
            shown = jv_array_append(shown, bundle_view(json_get(attachments, name), pictures));
    JSON_EACH (output, json_get(cell->json, "outputs"))
        if (json_count(shown) < MOST_SHOWN)
            shown = jv_array_append(shown, output_view(output, pictures));
    int more = json_count(attachments) + json_count(json_get(cell->json, "outputs")) - MOST_SHOWN;
    return JSON_OBJECT({"type", jv_string(cell->type)},
                       {"source", bounded_text(json_get(cell->json, "source"), TEXT_KIB)},
                       {"id", ONLY_IF(cell->grade_id, jv_string(cell->grade_id))}, {"shown", shown},
                       {"more", ONLY_IF(more > 0, jv_number(more))});
}

bool cells_embed(jv *file, const char *path, bool with_outputs)
{
    const char *problem;
    struct text content = file_read(path);
    struct notebook *notebook = with_outputs ? notebook_parse_with_outputs(content, &problem)
                                             : notebook_parse(content, &problem);
    text_free(&content);
    if (!notebook)
        return false;
    struct list pictures = {0};
    jv cells = jv_array(), stored = jv_array();
    FOR_EACH (struct cell, cell, notebook->cells)
        cells = jv_array_append(cells, cell_view(cell, &pictures));
    struct text json = json_line(cells);
    /* The text first, since the pictures may use up the room. */
    json_set(file, "content", page_store(json.data));
    FOR_EACH (char, address, pictures)
        json_append(&stored, strlen(address) * 3 / 4 > PICTURE_KIB * 1024L ? jv_null()
                                                                           : page_store(address));
    *file = jv_object_set(*file, jv_string("pictures"), stored);
    text_free(&json);
    jv_free(cells);
    list_free(&pictures);
    notebook_free(notebook);
    return true;
}
