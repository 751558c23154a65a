#include "class/term.h"
#include "base/sheet.h"
#include "class/index.h"
#include "class/layout.h"
#include "platform/canvas.h"

#define CURE "Give each lab a ROSTER, and run `make regrade` again; nobody is graded anew"

struct cell {
    points total;
    const char *status; /* NULL if they handed in nothing */
};

struct row {
    const struct person *person;
    const char *school_id; /* or "" */
    struct cell *cells;    /* one for each lab */
};

struct term {
    struct list books, rows;
    struct index school_ids, canvas_ids; /* of rows. SCHOOL_IDS has the addresses too */
    size_t earlier_rows;                 /* those of the labs before this one */
    bool joined;                         /* this lab has someone of theirs */
};

static const char *lab_at(const struct term *term, size_t lab)
{
    return ((const struct book *)term->books.items[lab])->regrade.lab;
}

static _Noreturn void refuse_doubt(const struct term *term, size_t lab, const struct person *person,
                                   const struct row *row)
{
    die("%s of %s may or may not be %s. " CURE, person_label(person), lab_at(term, lab),
        person_label(row->person));
}

/* Moodle's numbers and Canvas's anonymous ids hold for one assignment, so they join nobody. */
static struct row *row_for(struct term *term, size_t lab, const struct person *person)
{
    const struct book *book = term->books.items[lab];
    const struct platform *platform = platform_named(book->regrade.roster.layout);
    const char *school_id = person_school_id(person, platform);
    const char *canvas_id = platform == &canvas && !canvas_is_anonymous(person->id)
                                ? person_number(person, platform)
                                : "";
    /* Unlike a cell of a sheet, an id from a download has its zeros: 007 and 7 are two people. */
    jv found[] = {index_find_exactly(&term->school_ids, school_id),
                  index_find_exactly(&term->school_ids, person->email),
                  index_find_exactly(&term->canvas_ids, canvas_id)};
    size_t place = term->rows.count;
    for (size_t i = 0; i < sizeof found / sizeof *found; i++) {
        JSON_EACH (each, found[i]) {
            if (place < term->rows.count && place != index_number(each))
                refuse_doubt(term, lab, person, term->rows.items[place]);
            place = index_number(each);
        }
    }
    if (place == term->rows.count)
        list_add(&term->rows,
                 NEW(struct row, person, "", allocate(term->books.count * sizeof(struct cell))));
    struct row *row = term->rows.items[place];
    if (*school_id && !*address_in(school_id)) {
        if (*row->school_id && strcasecmp(school_id, row->school_id) != 0)
            refuse_doubt(term, lab, person, row);
        row->person = *row->school_id ? row->person : person;
        row->school_id = school_id;
    }
    index_add(&term->school_ids, school_id, place);
    index_add(&term->school_ids, person->email, place);
    index_add(&term->canvas_ids, canvas_id, place);
    term->joined |= place < term->earlier_rows;
    return row;
}

static void add_lab(struct term *term, size_t lab)
{
    const struct book *book = term->books.items[lab];
    for (size_t earlier = 0; earlier < lab; earlier++)
        if (same(lab_at(term, earlier), book->regrade.lab))
            die("two of the folders are regrades of %s. Name one, or give each its own LAB",
                book->regrade.lab);
    term->earlier_rows = term->rows.count;
    term->joined = lab == 0;
    FOR_EACH (struct grade, grade, book->grades) {
        struct cell *cell = &row_for(term, lab, grade->person)->cells[lab];
        *cell = cell->status ? (struct cell){NO_SCORE, "more than one submission"}
                             : (struct cell){grade->total, score_status_name(grade->status)};
    }
    FOR_EACH (struct person, person, book->regrade.roster.absent)
        row_for(term, lab, person);
    if (!term->joined)
        die("nobody of %s has an id or address that the labs before it have. " CURE,
            book->regrade.lab);
}

static void add_row(struct text *sheet, const struct term *term, const struct row *row)
{
    struct list notes = {0};
    sheet_add_text(sheet, person_handle(row->person), ',');
    text_put(sheet, ",");
    sheet_add_text(sheet, row->person->name, ',');
    for (size_t lab = 0; lab < term->books.count; lab++) {
        struct cell cell =
            row->cells[lab].status ? row->cells[lab] : (struct cell){NO_SCORE, ABSENT};
        text_printf(sheet, ",%s", score_text(cell.total));
        if (!same(cell.status, score_status_name(SCORED)))
            list_add(&notes, format("%s %s", lab_at(term, lab), cell.status));
        if (cell.total == NO_SCORE)
            say("%s has no total for %s (%s)", person_label(row->person), lab_at(term, lab),
                cell.status);
    }
    text_put(sheet, ",");
    sheet_add_text(sheet, list_join(notes, " | "), ',');
    text_put(sheet, "\n");
}

struct text term_sheet(struct list folders)
{
    struct term term = {.school_ids = index_new(), .canvas_ids = index_new()};
    FOR_EACH (char, folder, folders) {
        struct book *book = allocate(sizeof *book);
        *book = book_read(folder);
        list_add(&term.books, book);
    }
    struct text sheet = text_of("id,name,");
    for (size_t lab = 0; lab < term.books.count; lab++) {
        add_lab(&term, lab);
        sheet_add_text(&sheet, lab_at(&term, lab), ',');
        text_put(&sheet, ",");
    }
    text_put(&sheet, "notes\n");
    FOR_EACH (struct row, row, term.rows)
        add_row(&sheet, &term, row);
    return sheet;
}
