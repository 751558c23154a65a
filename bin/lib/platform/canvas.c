#include "platform/canvas.h"
#include "base/sheet.h"
#include "upload/names.h"

/* What follows "<digits>_" at AT; or NULL. */
static const char *after_number(const char *at)
{
    size_t digits = strspn(at, DIGITS);
    return digits && at[digits] == '_' ? at + digits + 1 : NULL;
}

/* <name>[_LATE]_<userid>_<attachmentid>_<file>. Typed text and links have no attachment. The name
 * is part of the owner because a group's, such as "team_1", can pass for a name and an id. */
static struct ownership owner_of(const char *name)
{
    for (const char *at = name; !strchr(name, '/') && (at = strchr(at, '_')); at++) {
        const char *rest = after_number(at + 1);
        if (!rest)
            continue;
        const char *file =
            same(rest, "text.html") || same(rest, "link.html") ? rest : after_number(rest);
        if (!file || !*file)
            continue;
        bool late = at - name >= 5 && strncasecmp(at - 5, "_LATE", 5) == 0;
        char *id = text_between(at + 1, rest - 1), *person = text_between(name, late ? at - 5 : at);
        return (struct ownership){format("%s_%s", person, id), id, person, file};
    }
    return (struct ownership){0};
}

/* lab_1_2030_ann.zip and Lab_1_2031_bob.zip are two students, not Canvas's user 1. A real download
 * has several names and ids, and most of its files are not zips with one id. */
static bool are_numbered_zips(const char *root, struct list names)
{
    enum { MANY = 4 };
    struct list stems = {0}, ids = {0};
    jv zips_by_id = jv_object();
    size_t files = 0, zips = 0, most = 0;
    FOR_EACH (char, name, names) {
        struct ownership ownership = owner_of(starts_with(name, root) ? name + strlen(root) : "");
        if (!ownership.owner)
            continue;
        const char *id = format("%s", ownership.id + strspn(ownership.id, "0"));
        list_add(&stems, folded(ownership.name));
        list_add(&ids, id);
        ownership_free(ownership);
        files++;
        if (!name_is_zip(name))
            continue;
        size_t count =
            json_has(zips_by_id, id) ? (size_t)jv_number_value(json_get(zips_by_id, id)) : 0;
        json_set(&zips_by_id, id, jv_number((double)++count));
        most = count > most ? count : most;
        zips++;
    }
    list_sort_unique(&stems);
    list_sort_unique(&ids);
    return most > 1 && 2 * zips > files &&
           (stems.count == 1 || ids.count == 1 || (most >= MANY && 2 * most > files));
}

const struct platform canvas = {"canvas",
                                owner_of,
                                .is_look_alike = are_numbered_zips,
                                .title = "Canvas",
                                .ids_described =
                                    "of Canvas's own ids, as a gradebook exported from Canvas has",
                                .id_heading = "ID",
                                .telltale_headings = {"Student", "LastName"}};

const char *canvas_title_in(const char *heading)
{
    const char *open = strrchr(heading, '(');
    size_t digits = open ? strspn(open + 1, DIGITS) : 0;
    return digits && same(open + 1 + digits, ")") ? text_between(heading, open) : heading;
}

struct text canvas_sheet_start(const struct platform *source, const char *title,
                               const char *maximum)
{
    bool by_sis = source != &canvas;
    if (by_sis && source->id_heading)
        die("the download came from %s, whose numbers mean nothing to Canvas. Use --fill on "
            "the assignment's grading worksheet",
            source->title);
    struct text sheet =
        text_of(by_sis ? "Student,ID,SIS User ID,SIS Login ID,Section," : "Student,ID,Section,");
    sheet_add_text(&sheet, title, ',');
    text_printf(&sheet, "\n" CANVAS_MAXIMUM_ROW ",,,%s%s\n", by_sis ? ",," : "", maximum);
    return sheet;
}

void canvas_sheet_add(struct text *sheet, const struct platform *source,
                      const struct person *person, const char *total)
{
    /* Canvas would take a student of that name for the row of maxima. */
    const char *name = replaced(person->name, CANVAS_MAXIMUM_ROW, "Points possible");
    const char *login = source->metadata_name ? person->email : person->id;
    /* Canvas matches by ID before any other column, so only an id from Canvas may go there. */
    struct list cells =
        source == &canvas ? LIST(name, person->id, "") : LIST(name, "", person->id, login, "");
    FOR_EACH (char, cell, cells) {
        sheet_add_text(sheet, cell, ',');
        text_put(sheet, ",");
    }
    text_printf(sheet, "%s\n", total);
}
