#include "notebook/source.h"
#include "base/region.h"
#include "notebook/binds.h"
#include "notebook/refuse.h"
#include "notebook/role.h"
#include "notebook/write.h"

#define HIDDEN_TESTS ((struct region_kind){"HIDDEN TEST", .in_cell = true})
#define MARK_SCHEMES ((struct region_kind){"MARK SCHEME", .in_cell = true})

struct edition {
    bool with_hidden_tests;
    bool in_python;
    jv cells, ids, grade_ids;
    struct list secrets;
    struct text tests; /* the test cells' code, as this edition has it */
    struct text text;
};

/* nbgrader's own. */
static const char *stub_for(const struct edition *edition, const struct cell *cell)
{
    if (!same(cell->type, "code"))
        return "YOUR ANSWER HERE";
    return edition->in_python ? "# YOUR CODE HERE\nraise NotImplementedError()" : NULL;
}

static struct redaction take_out(const char *text, struct region_kind kind, const char *where)
{
    /* With a line end after the last line too, which the result then loses. */
    struct redaction made = redact(text_of(format("%s\n", text)), kind, where);
    if (made.template.size)
        made.template.data[--made.template.size] = '\0';
    return made;
}

/* An answer that has no region goes whole, but for its marker. */
static struct redaction without_answer(const struct edition *edition, struct cell *cell,
                                       const char *where)
{
    const char *stub = stub_for(edition, cell), *marker = role_marker(cell);
    struct redaction made =
        take_out(cell->source, (struct region_kind){"SOLUTION", true, stub, true}, where);
    if (made.blocks && cell->role == PLAIN_CELL)
        cell->role = ANSWER_CELL;
    bool is_answer = cell->role == ANSWER_CELL || cell->role == HAND_CELL;
    if (made.blocks && !is_answer)
        die("%s has a solution, but is a cell that students cannot edit. Move that to another",
            where);
    if (made.blocks || !is_answer)
        return made;
    return (struct redaction){
        text_of(format("%s%s%s", marker ? marker : "", marker ? "\n" : "", stub ? stub : "")),
        text_of(marker ? replaced(cell->source, marker, "") : cell->source)};
}

static jv filled_lines(const char *text)
{
    jv numbers = jv_array();
    for (int number = 1; *text; number++, text = strchr(text, '\n') + 1)
        if (*text != '\n')
            json_append(&numbers, jv_number(number));
    return numbers;
}

static bool has_link(const char *text, const char *name)
{
    const char *link = format("attachment:%s", name);
    for (const char *at = text; (at = strstr(at, link)); at++)
        if (strchr(")\"'>\n", at[strlen(link) + strspn(at + strlen(link), " ")]))
            return true;
    return false;
}

/* One that only a removed line showed is part of the answer. Editors write a name either as it is,
 * or as in a URL. */
static jv attachments_shown(const struct cell *cell, const char *text)
{
    jv all = json_get(cell->json, "attachments"), shown = jv_object();
    FOR_EACH (char, name, json_keys(all)) {
        struct text encoded = text_of("");
        for (const char *at = name; *at; at++)
            text_printf(&encoded, *at == ' ' || !isascii((unsigned char)*at) ? "%%%02X" : "%c",
                        (unsigned char)*at);
        if (has_link(text, name) || has_link(text, encoded.data))
            json_set(&shown, name, json_get(all, name));
    }
    return shown;
}

static jv only(jv object, const char *names)
{
    jv kept = jv_object();
    FOR_EACH (char, name, list_words(names))
        if (json_has(object, name))
            json_set(&kept, name, json_get(object, name));
    return kept;
}

/* From the students' TEXT, so that it gives nothing away and outlasts changes to other cells. */
static const char *new_id(jv taken, const char *text)
{
    const char *id = digest_of(text_of(text));
    while (json_has(taken, format("%.8s", id)))
        id = digest_of(text_of(format("%s%d", id, json_count(taken))));
    return format("%.8s", id);
}

static const char *cell_id(struct edition *edition, const struct cell *cell, const char *text)
{
    enum { LONGEST = 64 };
    const char *id = json_get_text(cell->json, "id", "");
    bool valid = *id && strlen(id) <= LONGEST && !json_has(edition->ids, id);
    for (const char *at = id; *at; at++)
        valid &= is_word_letter(*at) || *at == '-';
    id = valid ? id : new_id(edition->ids, text);
    json_set(&edition->ids, id, jv_true());
    return id;
}

static void claim_grade_id(struct edition *edition, struct cell *cell, const char *text,
                           const char *where)
{
    if (!cell->grade_id)
        cell->grade_id = new_id(edition->grade_ids, text);
    if (json_has(edition->grade_ids, cell->grade_id))
        die("%s has the same title or grade_id as cell %d. Change one", where,
            (int)jv_number_value(json_get(edition->grade_ids, cell->grade_id)));
    json_set(&edition->grade_ids, cell->grade_id, jv_number(cell->number));
}

static void add_cell(struct edition *edition, struct cell cell, const char *label)
{
    const char *where = format("%s, cell %d%s", label, cell.number,
                               cell.grade_id ? format(" (%s)", excerpt_line(cell.grade_id)) : "");
    refuse_odd_cell(&cell, where);
    /* On the cell as it was typed, so that no region hides another's fault or shifts its line. */
    struct redaction hidden = take_out(cell.source, HIDDEN_TESTS, where);
    struct redaction scheme = take_out(cell.source, MARK_SCHEMES, where);
    cell.hides_tests = hidden.blocks;
    if (cell.hides_tests && cell.role != TEST_CELL)
        die("%s has hidden tests, but is not a test cell. Start it with \"# TEST (1 point): "
            "title\"",
            where);
    struct redaction unsolved = without_answer(edition, &cell, where);
    const char *whole = take_out(unsolved.template.data, MARK_SCHEMES, where).template.data;
    struct redaction open = take_out(whole, HIDDEN_TESTS, where);
    refuse_leftovers(open.template.data, where);
    if (cell.role != PLAIN_CELL)
        claim_grade_id(edition, &cell, open.template.data, where);
    list_add(&edition->secrets,
             NEW(struct cell_secrets, cell.number, text_of(text_string(&unsolved.removed)),
                 text_of(format("%s%s", hidden.blocks ? hidden.removed.data : "",
                                text_string(&scheme.removed)))));

    jv metadata = only(json_get(cell.json, "metadata"),
                       "tags slideshow editable deletable jupyter cellView format raw_mimetype");
    role_write(&cell, &metadata);
    if (edition->with_hidden_tests && open.blocks)
        json_set(&metadata, OUR_METADATA,
                 JSON_OBJECT({"hides_tests", jv_true()},
                             {"hidden_lines", filled_lines(open.removed.data)}));
    const char *kept = edition->with_hidden_tests ? whole : open.template.data;
    if (cell.role == TEST_CELL)
        text_printf(&edition->tests, "%s\n", kept);
    jv json = cell_json(cell.type, kept, metadata, attachments_shown(&cell, open.template.data));
    json_set_text(&json, "id", cell_id(edition, &cell, open.template.data));
    json_append(&edition->cells, json);
}

static void list_bound_names(struct edition *edition, const struct cell *cell)
{
    jv json = jv_copy(json_at(edition->cells, cell->number - 1));
    jv metadata = jv_copy(json_get(json, "metadata"));
    jv is_answer = json_get(json_get(metadata, "nbgrader"), "solution");
    if (jv_get_kind(is_answer) != JV_KIND_TRUE || !same(cell->type, "code"))
        return;
    struct answer_names names = answer_names(cell->source, text_string(&edition->tests));
    bool for_staff = edition->with_hidden_tests;
    if (for_staff || json_count(names.binds))
        json_set(&metadata, OUR_METADATA,
                 JSON_OBJECT({"binds", names.binds},
                             {"globals", ONLY_IF(json_count(names.globals), names.globals)},
                             {"mentions", ONLY_IF(for_staff, names.mentions)},
                             {"imports", ONLY_IF(for_staff, names.imports)}));
    json_set(&json, "metadata", metadata);
    edition->cells = jv_array_set(edition->cells, cell->number - 1, json);
}

static struct edition derive(const struct notebook *source, bool with_hidden_tests,
                             const char *label)
{
    enum { FIRST_WITH_IDS = 5 };
    jv kernel = json_get(source->metadata, "kernelspec");
    const char *language = json_get_text(kernel, "language", "python");
    struct edition edition = {with_hidden_tests, same(folded(language), "python"), jv_array(),
                              jv_object(), jv_object()};
    FOR_EACH (struct cell, cell, source->cells)
        add_cell(&edition, *cell, label);
    FOR_EACH (struct cell, cell, source->cells)
        list_bound_names(&edition, cell);
    const char *name = json_get_text(kernel, "name", "python3");
    jv metadata = only(source->metadata, "accelerator");
    json_set(&metadata, "kernelspec",
             JSON_OBJECT({"display_name", jv_string(json_get_text(kernel, "display_name", name))},
                         {"language", jv_string(language)}, {"name", jv_string(name)}));
    json_set(&metadata, OUR_METADATA, JSON_OBJECT({"format", jv_number(1)}));
    edition.text = notebook_text(edition.cells, metadata, FIRST_WITH_IDS);
    return edition;
}

bool notebook_is_marked(const struct notebook *source)
{
    FOR_EACH (struct cell, cell, source->cells)
        if (cell->role != PLAIN_CELL || cell_marks_secrets(cell))
            return true;
    return false;
}

struct text notebook_template(const struct notebook *source, const char *label)
{
    return derive(source, false, label).text;
}

struct list notebook_secrets(const struct notebook *source, const char *label)
{
    return derive(source, false, label).secrets;
}

struct text notebook_tests(const struct notebook *source, const char *label)
{
    return derive(source, true, label).text;
}
