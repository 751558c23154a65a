#include "class/book.h"
#include "base/excerpt.h"
#include "base/sheet.h"

#include <string.h>

struct book book_read(const char *folder)
{
    struct book book = {regrade_open(folder)};
    size_t size = book.regrade.steps.count * sizeof(points);
    FOR_EACH (struct member, member, book.regrade.roster.members) {
        struct marks marks = marks_read(&book.regrade, member);
        FOR_EACH (struct person, person, member->people) {
            struct grade *grade = allocate(sizeof *grade);
            *grade = (struct grade){person, marks.status, marks.total,
                                    marks.total == NO_MARK ? NO_MARK : marks.adjustment,
                                    memcpy(allocate(size), marks.steps, size)};
            list_add(&book.grades, grade);
        }
        marks_free(&marks);
    }
    return book;
}

static const char *id_of(const struct person *person)
{
    return *person->id ? person->id : person->email;
}

char *grade_label(const struct grade *grade)
{
    const char *id = id_of(grade->person), *name = grade->person->name;
    return excerpt_line(!*id || same(id, name) ? name : format("%s (%s)", name, id));
}

static void add_text(struct text *row, const char *cell)
{
    sheet_add_text(row, cell, ',');
    text_put(row, ",");
}

static void add_mark(struct text *row, points mark, const char *after)
{
    text_printf(row, "%s%s", mark == NO_MARK ? "" : points_text(mark), after);
}

struct text book_sheet(const struct book *book)
{
    struct text sheet = text_of("id,name,");
    bool adjusted = false;
    FOR_EACH (struct grade, grade, book->grades)
        adjusted |= grade->adjustment && grade->adjustment != NO_MARK;
    FOR_EACH (struct graded_step, step, book->regrade.steps)
        add_text(&sheet, step->name);
    text_printf(&sheet, "%stotal,status\n", adjusted ? "adjustment," : "");
    FOR_EACH (struct grade, grade, book->grades) {
        add_text(&sheet, id_of(grade->person));
        add_text(&sheet, grade->person->name);
        for (size_t i = 0; i < book->regrade.steps.count; i++)
            add_mark(&sheet, grade->steps[i], ",");
        if (adjusted)
            add_mark(&sheet, grade->adjustment, ",");
        add_mark(&sheet, grade->total, ",");
        text_printf(&sheet, "%s\n", mark_status_name(grade->status));
    }
    return sheet;
}

/* By id: true if more than one submission has it. */
static jv repeated_ids(const struct book *book)
{
    jv repeated = jv_object();
    FOR_EACH (struct grade, grade, book->grades)
        if (*id_of(grade->person))
            json_set(&repeated, id_of(grade->person),
                     jv_bool(json_has(repeated, id_of(grade->person))));
    return repeated;
}

/* Canvas trusts ID above all, so only an id that came from Canvas may go there. */
static void add_canvas_identity(struct text *sheet, const struct person *person, const char *layout)
{
    /* Canvas would take a row of that name for the assignment's maximum. */
    add_text(sheet, replaced(person->name, "Points Possible", "Points possible"));
    if (same(layout, "canvas")) {
        add_text(sheet, person->id);
    } else {
        add_text(sheet, "");
        add_text(sheet, person->id);
        add_text(sheet, same(layout, "plain") ? person->id : person->email);
    }
    add_text(sheet, "");
}

struct text book_canvas_sheet(const struct book *book, const char *title)
{
    const char *layout = book->regrade.roster.layout;
    bool by_sis = !same(layout, "canvas");
    jv repeated = repeated_ids(book);
    if (same(layout, "moodle"))
        die("the download came from Moodle, whose numbers mean nothing to Canvas. Use --fill on "
            "the assignment's grading worksheet");
    struct text sheet =
        text_of(by_sis ? "Student,ID,SIS User ID,SIS Login ID,Section," : "Student,ID,Section,");
    sheet_add_text(&sheet, title, ',');
    text_printf(&sheet, "\nPoints Possible,,,%s", by_sis ? ",," : "");
    add_mark(&sheet, book->regrade.total, "\n");
    FOR_EACH (struct grade, grade, book->grades) {
        if (json_get_flag(repeated, id_of(grade->person))) {
            say("%s is left out: more than one submission has that id", grade_label(grade));
            continue;
        }
        if (grade->total == NO_MARK)
            say("%s has no total (%s). Canvas takes the empty cell as a request to clear the grade",
                grade_label(grade), mark_status_name(grade->status));
        add_canvas_identity(&sheet, grade->person, layout);
        add_mark(&sheet, grade->total, "\n");
    }
    return sheet;
}
