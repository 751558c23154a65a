#include "class/match.h"
#include "class/layout.h"
#include "platform/canvas.h"
#include "platform/moodle.h"

struct matcher {
    const struct gradebook *gradebook;
    size_t first_row, end_row;
    bool *identifies;   /* for each column */
    const char **ids;   /* for each row: the first thing that identifies it, or NULL */
    size_t *claims;     /* for each row: how many people it fits */
    jv rows;            /* by id or address */
    jv rows_by_value;   /* by value_of the id */
    jv names;           /* if names are compared: true for those that the sheet has too */
    size_t name_column; /* or NO_COLUMN */
};

/* Without what people add to make a spreadsheet keep the zeros: '007 and ="007". */
static char *plain_id(const char *given)
{
    char *id = folded(replaced(given, "\xC2\xA0", " "));
    if (starts_with(id, "=\"") && ends_with(id + 2, "\""))
        id = substring(id + 2, strlen(id) - 3);
    return id + (*id == '\'');
}

/* What is left of an id that was taken for a number: 0042, 42 and 42.0 all give 42. */
static const char *value_of(const char *id)
{
    const char *start = id + strspn(id, "0"), *end = id + strspn(id, DIGITS);
    if (*end && !same(end, ".0") && !same(end, ",0"))
        return "";
    return *end ? substring(start, (size_t)(end - start)) : start;
}

/* Keeps at most two rows for a key, which is enough to report it as ambiguous. */
static void index_row(jv *index, const char *key, size_t row)
{
    jv rows = json_get(*index, key);
    if (!*key || json_count(rows) > 1 ||
        (json_count(rows) && (size_t)jv_number_value(json_at(rows, 0)) == row))
        return;
    json_set(index, key,
             jv_array_append(json_count(rows) ? jv_copy(rows) : jv_array_sized(2),
                             jv_number((double)row)));
}

static const char *address_in(const char *cell)
{
    return strchr(cell, '@') && !strchr(cell, ' ') ? cell : "";
}

static const char *all_of(const char *cell)
{
    return cell;
}

typedef const char *id_reader(const char *cell);

static void index_column(struct matcher *matcher, size_t column, id_reader *read)
{
    if (column == NO_COLUMN)
        return;
    matcher->identifies[column] = true;
    for (size_t row = matcher->first_row; row < matcher->end_row; row++) {
        const char *cell = gradebook_cell(matcher->gradebook, row, column);
        const char *id = read(plain_id(cell));
        if (*id && !matcher->ids[row])
            matcher->ids[row] = cell;
        index_row(&matcher->rows, id, row);
        index_row(&matcher->rows_by_value, value_of(id), row);
    }
}

static bool mostly_holds(const struct matcher *matcher, size_t column, id_reader *read)
{
    size_t filled = 0, fitting = 0;
    for (size_t row = matcher->first_row; row < matcher->end_row; row++) {
        const char *cell = gradebook_cell(matcher->gradebook, row, column);
        filled += *cell != '\0';
        fitting += *read(cell) != '\0';
    }
    return 2 * fitting > filled;
}

static void index_school_ids(struct matcher *matcher)
{
    struct list headings = LIST(CANVAS_SCHOOL_ID_HEADINGS, "ID number", "SID", "Student ID");
    FOR_EACH (char, heading, headings)
        index_column(matcher, gradebook_find(matcher->gradebook, heading), all_of);
    for (size_t column = 0; column < matcher->gradebook->headings->count; column++) {
        if (mostly_holds(matcher, column, address_in)) {
            index_column(matcher, column, address_in);
            return;
        }
    }
}

static size_t own_id_column(const struct matcher *matcher, const struct platform *platform)
{
    bool is_its_sheet = !platform->telltale_headings[0];
    for (const char *const *heading = platform->telltale_headings; *heading && !is_its_sheet;
         heading++)
        is_its_sheet = gradebook_find(matcher->gradebook, *heading) != NO_COLUMN;
    size_t column =
        is_its_sheet ? gradebook_find(matcher->gradebook, platform->id_heading) : NO_COLUMN;
    if (column == NO_COLUMN && platform->id_in &&
        mostly_holds(matcher, MOODLE_ID_COLUMN, platform->id_in))
        return MOODLE_ID_COLUMN;
    return column;
}

/* Returns what it looked for. Each system numbers people in its own way, so an id is only ever
 * compared with ids of its own kind. */
static const char *index_ids(struct matcher *matcher, const struct platform *platform,
                             const char *heading)
{
    id_reader *read = platform->id_in ? platform->id_in : all_of;
    if (heading) {
        size_t column = gradebook_find(matcher->gradebook, heading);
        index_column(matcher, column, mostly_holds(matcher, column, read) ? read : all_of);
        return format("\"%s\"", heading);
    }
    if (platform->id_heading) {
        index_column(matcher, own_id_column(matcher, platform), read);
        return platform->ids_described;
    }
    index_school_ids(matcher);
    return "of SIS ids or email addresses";
}

static void index_names(struct matcher *matcher, const struct book *book, const char *heading)
{
    FOR_EACH (struct grade, grade, book->grades)
        json_set(&matcher->names, grade->person->name, jv_false());
    FOR_EACH (struct list, row, matcher->gradebook->table.rows)
        FOR_EACH (char, cell, *row)
            if (*cell && json_has(matcher->names, cell))
                json_set(&matcher->names, cell, jv_true());
    matcher->name_column = gradebook_find(matcher->gradebook, heading);
    for (size_t row = matcher->first_row; row < matcher->end_row; row++)
        if (matcher->name_column == NO_COLUMN &&
            json_has(matcher->names, gradebook_cell(matcher->gradebook, row, MOODLE_NAME_COLUMN)))
            matcher->name_column = MOODLE_NAME_COLUMN;
}

/* Compares only runs of ASCII letters, since a folder's name may have lost its accents. */
static bool names_differ(const char *name, const char *cell)
{
    char *letters = folded(name);
    for (char *at = letters; *at; at++)
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at : ' ');
    bool any = false;
    FOR_EACH (char, run, list_words(letters)) {
        if (run[1] && strstr(folded(cell), run))
            return false;
        any |= run[1] != '\0';
    }
    return any && *cell;
}

static struct match find_row(struct matcher *matcher, const struct person *person)
{
    const char *id = plain_id(person->id);
    jv by_id = json_has(matcher->rows, id) ? json_get(matcher->rows, id)
                                           : json_get(matcher->rows_by_value, value_of(id));
    jv found[] = {by_id, json_get(matcher->rows, plain_id(person->email))};
    struct match match = {0, "matches no row"};
    for (size_t i = 0; i < sizeof found / sizeof *found; i++) {
        JSON_EACH (each, found[i]) {
            size_t row = (size_t)jv_number_value(each);
            if (row == match.row)
                continue;
            matcher->claims[row]++;
            match = match.row ? (struct match){match.row, format("could be row %zu or row %zu",
                                                                 match.row + 1, row + 1)}
                              : (struct match){row};
        }
    }
    return match;
}

static const char *problem_with_row(const struct matcher *matcher, const struct person *person,
                                    size_t row)
{
    const struct list *cells = matcher->gradebook->table.rows.items[row];
    bool is_anonymous = starts_with(matcher->ids[row], person->name); /* blind marking */
    if (matcher->claims[row] > 1)
        return format("is not the only submission that fits row %zu", row + 1);
    if ((json_get_flag(matcher->names, person->name) && !list_has(*cells, person->name)) ||
        (matcher->name_column != NO_COLUMN && !is_anonymous &&
         names_differ(person->name, gradebook_cell(matcher->gradebook, row, matcher->name_column))))
        return format("has the number of row %zu, but the name of another", row + 1);
    return NULL;
}

static struct list unclaimed_rows(const struct matcher *matcher)
{
    struct list rows = {0};
    for (size_t row = matcher->first_row; row < matcher->end_row; row++) {
        if (!matcher->ids[row] || matcher->claims[row])
            continue;
        const char *first = gradebook_cell(matcher->gradebook, row, 0);
        const char *second = first == matcher->ids[row] ? gradebook_cell(matcher->gradebook, row, 1)
                                                        : matcher->ids[row];
        list_add(&rows, excerpt_line(format("row %zu (%s; %s)", row + 1, first, second)));
    }
    return rows;
}

struct matching match_rows(const struct book *book, const struct gradebook *gradebook,
                           const char *id_heading)
{
    size_t rows = gradebook->table.rows.count;
    struct matcher matcher = {gradebook,
                              gradebook->heading_row + 1,
                              rows,
                              .identifies = allocate(gradebook->headings->count * sizeof(bool)),
                              .ids = allocate(rows * sizeof(char *)),
                              .claims = allocate(rows * sizeof(size_t)),
                              .rows = jv_object(),
                              .rows_by_value = jv_object(),
                              .names = jv_object(),
                              .name_column = NO_COLUMN};
    const struct platform *platform = platform_named(book->regrade.roster.layout);
    const char *sought = index_ids(&matcher, platform, id_heading);
    if (!memchr(matcher.identifies, true, gradebook->headings->count))
        gradebook_refuse(gradebook, format("has no column %s. Name the one that holds the "
                                           "download's ids with --match",
                                           sought));
    if (matcher.identifies[gradebook->column])
        gradebook_refuse(gradebook, "needs that column to tell the students apart. Name another");
    if (platform->name_heading)
        index_names(&matcher, book, platform->name_heading);

    struct match *matches = allocate(book->grades.count * sizeof *matches), *match = matches;
    FOR_EACH (struct grade, grade, book->grades)
        *match++ = find_row(&matcher, grade->person);
    match = matches;
    FOR_EACH (struct grade, grade, book->grades) {
        if (!match->problem)
            match->problem = problem_with_row(&matcher, grade->person, match->row);
        match++;
    }
    return (struct matching){matches, unclaimed_rows(&matcher)};
}
