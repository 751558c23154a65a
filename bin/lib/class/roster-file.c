#include "class/roster-file.h"
#include "class/gradebook.h"
#include "class/index.h"
#include "platform/canvas.h"
#include "platform/moodle.h"

/* Each is a list of squeezed headings, the likeliest first. */
#define ID_HEADINGS "sisuserid idnumber sid studentid rosteridentifier identifier id"
#define EMAIL_HEADINGS "email emailaddress"
#define ACCOUNT_HEADINGS "account username githubusername sisloginid folder studentrepositoryname"
#define GROUP_HEADINGS "group groupname team"

struct sheet {
    const char *label, *lab;
    struct list headings; /* squeezed */
};

static size_t place_of(const struct sheet *sheet, const char *heading)
{
    size_t found = NO_COLUMN;
    for (size_t i = 0; i < sheet->headings.count; i++) {
        if (!same(sheet->headings.items[i], heading))
            continue;
        if (found != NO_COLUMN)
            die("%s: columns %zu and %zu have the same heading. Rename one", sheet->label,
                found + 1, i + 1);
        found = i;
    }
    return found;
}

/* A column for this lab alone, such as "lab2 group", stands in for the plain one. */
static size_t column_of(const struct sheet *sheet, const char *heading)
{
    size_t own = place_of(sheet, format("%s%s", sheet->lab, heading));
    return own != NO_COLUMN ? own : place_of(sheet, heading);
}

static struct list cells_under(const struct sheet *sheet, const struct list *row,
                               const char *headings)
{
    struct list cells = {0};
    FOR_EACH (char, heading, list_words(headings))
        if (*id_plain(table_cell(row, column_of(sheet, heading))))
            list_add(&cells, id_plain(table_cell(row, column_of(sheet, heading))));
    return cells;
}

static const char *cell_under(const struct sheet *sheet, const struct list *row,
                              const char *headings)
{
    struct list cells = cells_under(sheet, row, headings);
    return cells.count ? cells.items[0] : "";
}

static bool has_any(const struct sheet *sheet, const char *headings)
{
    FOR_EACH (char, heading, list_words(headings))
        if (column_of(sheet, heading) != NO_COLUMN)
            return true;
    return false;
}

static void rename_column(struct sheet *sheet, const char *old, char *new)
{
    size_t column = place_of(sheet, old);
    if (column < sheet->headings.count)
        sheet->headings.items[column] = new;
}

static bool is_canvas_maxima(const struct list *row)
{
    return strcasecmp(trimmed(table_cell(row, 0)), CANVAS_MAXIMUM_ROW) == 0;
}

/* Canvas's ID and Moodle's Identifier are their own numbers, and no school's ids. */
static void recognize_export(struct sheet *sheet, struct list rows)
{
    bool from_canvas = has_any(sheet, "sisuserid sisloginid");
    FOR_EACH (struct list, row, rows)
        from_canvas |= is_canvas_maxima(row);
    if (from_canvas)
        rename_column(sheet, "id", "canvasid");
    if (has_any(sheet, "grade") && !has_any(sheet, "githubusername"))
        rename_column(sheet, "identifier", "participant");
}

/* Returns the place of the first row beneath them. A title may stand above. */
static size_t find_headings(struct sheet *sheet, struct list rows)
{
    for (size_t i = 0; i < rows.count && i < LAST_HEADING_ROW; i++) {
        sheet->headings = (struct list){0};
        FOR_EACH (char, cell, *(struct list *)rows.items[i])
            list_add(&sheet->headings, name_squeezed(cell));
        if (has_any(sheet, ID_HEADINGS " " EMAIL_HEADINGS " " ACCOUNT_HEADINGS))
            return i + 1;
    }
    die("%s has no column that identifies people. Head one with id, email or account",
        sheet->label);
}

static const char *platform_number_in(const struct sheet *sheet, const struct list *row,
                                      const struct platform *platform)
{
    if (platform == &canvas)
        return cell_under(sheet, row, "canvasid");
    const char *cell = platform == &moodle ? cell_under(sheet, row, "participant") : "";
    return cell + strcspn(cell, DIGITS);
}

static const char *name_in(const struct sheet *sheet, const struct list *row)
{
    const char *whole = cell_under(sheet, row, "name fullname student");
    return *whole ? whole : list_join(cells_under(sheet, row, "firstname lastname"), " ");
}

/* NULL if the row identifies nobody. */
static struct person *person_in(const struct sheet *sheet, const struct list *row,
                                const struct platform *platform)
{
    const char *email = cell_under(sheet, row, EMAIL_HEADINGS);
    const char *id = cell_under(sheet, row, ID_HEADINGS), *name = name_in(sheet, row);
    const char *number = platform_number_in(sheet, row, platform);
    FOR_EACH (char, cell, cells_under(sheet, row, ID_HEADINGS " sisloginid"))
        email = *email ? email : address_in(cell);
    if (!*id)
        id = *email ? email : cell_under(sheet, row, ACCOUNT_HEADINGS);
    struct person *person = person_new(*id ? id : number, *name ? name : *id ? id : number, email);
    person->number = *id ? number : NULL;
    return *person->id ? person : NULL;
}

/* Someone may have a row for each of their accounts or groups. */
static struct person *merged(struct person *person, const struct roster_row *earlier,
                             const char *where)
{
    struct person *first = earlier->person;
    bool both_named = !same(person->name, person->id) && !same(first->name, first->id);
    if ((both_named && !same(name_squeezed(person->name), name_squeezed(first->name))) ||
        (*person->email && *first->email && strcasecmp(person->email, first->email) != 0) ||
        (person->number && first->number && *person->number && *first->number &&
         !same(person->number, first->number)))
        die("%s has the id of row %zu, %s, but is someone else. Correct one", where, earlier->row,
            excerpt_line(person->id));
    first->name = same(first->name, first->id) ? person->name : first->name;
    first->email = *first->email ? first->email : person->email;
    first->number = first->number && !*first->number ? person->number : first->number;
    return first;
}

/* A spreadsheet shows a long id as 1.23457E+11, and saves what it shows. */
static bool is_rounded(const char *id)
{
    return fnmatch("[0-9]*[Ee]+[0-9]*", id, 0) == 0;
}

struct list roster_file_read(const char *path, const char *lab, const struct platform *platform)
{
    struct list rows = table_read(path).rows, all = {0};
    struct sheet sheet = {file_label(path), name_squeezed(lab)};
    jv places = jv_object();
    size_t first = find_headings(&sheet, rows);
    recognize_export(&sheet, rows);
    for (size_t i = first; i < rows.count; i++) {
        const struct list *row = rows.items[i];
        const char *where = format("%s, row %zu", sheet.label, i + 1);
        struct person *person = person_in(&sheet, row, platform);
        if (!person && *name_in(&sheet, row) && !is_canvas_maxima(row))
            say("%s is passed over: it has no id, email or account", where);
        if (!person)
            continue;
        if (is_rounded(person->id))
            die("%s: a spreadsheet has rounded the id %s. Open that column as text", where,
                excerpt_line(person->id));
        const char *key = format("%d %s", !person->number, folded(person->id));
        if (all.count && json_has(places, key))
            person = merged(person, all.items[index_number(json_get(places, key))], where);
        else
            json_set(&places, key, jv_number((double)all.count));
        list_add(&all,
                 NEW(struct roster_row, i + 1, person, cells_under(&sheet, row, ACCOUNT_HEADINGS),
                     cell_under(&sheet, row, GROUP_HEADINGS)));
    }
    return all;
}
