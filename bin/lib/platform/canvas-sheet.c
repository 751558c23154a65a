#include "platform/canvas-sheet.h"
#include "base/sheet.h"

const char *canvas_sheet_problem(const struct platform *source, const struct person *person)
{
    if (source == &canvas && canvas_is_anonymous(person->id))
        return CANVAS_ANONYMOUS_PROBLEM;
    if (source != &canvas && source->id_heading && !person->number)
        return format("%s's numbers mean nothing to Canvas. Use --fill on the grading worksheet",
                      source->title);
    /* Canvas would fall back on the name. */
    return *person_handle(person) ? NULL : "there is no id or address";
}

static void refuse_computed_title(const char *title)
{
    FOR_EACH (char, kind, LIST("Current", "Final", "Override"))
        FOR_EACH (char, measure, LIST("Score", "Points", "Grade"))
            if (strstr(title, format("%s %s", kind, measure)))
                die("Canvas passes over a column with \"%s %s\" in its heading. Name another with "
                    "--column",
                    kind, measure);
}

static void add_row(struct text *sheet, const struct platform *source, bool by_sis,
                    const struct person *person, const char *total)
{
    /* Canvas would take a student of that name for the row of maxima. */
    const char *name = replaced(person->name, CANVAS_MAXIMUM_ROW, "Points possible");
    /* Canvas matches by ID before any other column, so only an id from Canvas may go there. */
    const char *own = source == &canvas ? person_number(person, source) : "";
    const char *id = person_school_id(person, source), *login = *person->email ? person->email : id;
    struct list cells = by_sis ? LIST(name, own, id, login, "") : LIST(name, own, "");
    FOR_EACH (char, cell, cells) {
        sheet_add_text(sheet, cell, ',');
        text_put(sheet, ",");
    }
    text_printf(sheet, "%s\n", total);
}

struct text canvas_sheet(const struct platform *source, const char *title, const char *maximum,
                         struct list people, struct list totals)
{
    bool by_sis = source != &canvas;
    refuse_computed_title(title);
    FOR_EACH (struct person, person, people)
        by_sis |= person->number != NULL;
    struct text sheet =
        text_of(by_sis ? "Student,ID,SIS User ID,SIS Login ID,Section," : "Student,ID,Section,");
    sheet_add_text(&sheet, title, ',');
    text_printf(&sheet, "\n" CANVAS_MAXIMUM_ROW ",,,%s%s\n", by_sis ? ",," : "", maximum);
    for (size_t i = 0; i < people.count; i++)
        add_row(&sheet, source, by_sis, people.items[i], totals.items[i]);
    return sheet;
}
