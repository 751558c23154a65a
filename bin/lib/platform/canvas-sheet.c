#include "platform/canvas-sheet.h"
#include "base/sheet.h"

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
