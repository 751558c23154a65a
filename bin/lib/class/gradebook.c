#include "class/gradebook.h"
#include "platform/canvas.h"
#include "platform/moodle.h"

/* Drops case, spaces and punctuation, except between digits: "Lab 1.1" is not "Lab 11". */
static char *normalized(const char *heading)
{
    struct text kept = text_of("");
    const char *plain = replaced(heading, NO_BREAK_SPACE, " "), *last = NULL;
    for (const char *at = plain; *at; at++) {
        unsigned char letter = (unsigned char)*at;
        if (isascii(letter) && !isalnum(letter) && !strchr("+#", letter))
            continue;
        bool parted = last && last + 1 < at && isdigit((unsigned char)*last) && isdigit(letter);
        text_printf(&kept, "%s%c", parted ? "." : "", tolower(letter));
        last = at;
    }
    return kept.data;
}

size_t gradebook_find(const struct gradebook *gradebook, const char *heading)
{
    const char *sought = normalized(heading);
    size_t found = NO_COLUMN, exact = NO_COLUMN, count = 0, exact_count = 0;
    for (size_t i = 0; *sought && i < gradebook->headings->count; i++) {
        const char *given = gradebook->headings->items[i];
        if (!same(normalized(given), sought) && !same(normalized(canvas_title_in(given)), sought))
            continue;
        found = i;
        count++;
        exact = same(given, heading) ? i : exact;
        exact_count += same(given, heading);
    }
    if (count > 1 && exact_count != 1)
        gradebook_refuse(gradebook, format("has more than one column \"%s\". Give its heading in "
                                           "full, or rename one",
                                           heading));
    return count > 1 ? exact : found;
}

_Noreturn void gradebook_refuse(const struct gradebook *gradebook, const char *problem)
{
    die("%s %s. Its headings are: %s", gradebook->label, problem,
        excerpt_line(list_join(*gradebook->headings, " | ")));
}

static size_t filled_cells(const struct list *row)
{
    size_t count = 0;
    FOR_EACH (char, cell, *row)
        count += *cell != '\0';
    return count;
}

/* A title row above the headings may name the lab too, so a row of one cell is passed over. */
struct gradebook gradebook_read(const char *path, const char *column, const char *lab,
                                const char *in_worksheet)
{
    struct gradebook gradebook = {file_label(path), table_read(path), .column = NO_COLUMN};
    const struct list *fullest = NULL;
    const char *sought = NULL;
    for (size_t i = 0; i < gradebook.table.rows.count && i < LAST_HEADING_ROW; i++) {
        const struct list *row = gradebook.table.rows.items[i];
        if (filled_cells(row) <= (fullest ? filled_cells(fullest) : 1))
            continue;
        gradebook.heading_row = i;
        gradebook.headings = fullest = row;
        if (!column && !lab)
            return gradebook;
        sought = column ? column : gradebook_is_worksheet(&gradebook, false) ? in_worksheet : lab;
        gradebook.column = gradebook_find(&gradebook, sought);
        if (gradebook.column != NO_COLUMN)
            return gradebook;
    }
    if (!fullest)
        die("%s has no row of headings. Export the gradebook as CSV", gradebook.label);
    gradebook_refuse(&gradebook,
                     format("has no column \"%s\". Name the one to fill with --column", sought));
}

const char *gradebook_cell(const struct gradebook *gradebook, size_t row, size_t column)
{
    return table_cell(gradebook->table.rows.items[row], column);
}

bool gradebook_holds(const struct gradebook *gradebook, size_t column, id_reader *read)
{
    size_t filled = 0, fitting = 0;
    for (size_t row = gradebook->heading_row + 1; row < gradebook->table.rows.count; row++) {
        const char *cell = gradebook_cell(gradebook, row, column);
        filled += *cell != '\0';
        fitting += *read(cell) != '\0';
    }
    return 2 * fitting > filled;
}

bool gradebook_is_worksheet(const struct gradebook *gradebook, bool from_moodle)
{
    return gradebook_find(gradebook, moodle.id_heading) != NO_COLUMN ||
           (from_moodle && gradebook_holds(gradebook, MOODLE_ID_COLUMN, moodle.id_in));
}

/* 0 if CELL does not tell. In "1,000" the comma may be a thousands separator. */
static char decimal_mark_in(const char *cell)
{
    const char *mark = cell + (*cell == '-') + strspn(cell + (*cell == '-'), DIGITS);
    if (mark == cell || (*mark != '.' && *mark != ','))
        return 0;
    size_t places = strspn(mark + 1, DIGITS);
    if (!places || places == 3 || mark[1 + places])
        return 0;
    return *mark;
}

/* How many more numbers in these columns have a decimal comma than a decimal point. */
static long comma_lead(const struct gradebook *gradebook, size_t first, size_t end)
{
    long lead = 0;
    for (size_t row = gradebook->heading_row + 1; row < gradebook->table.rows.count; row++) {
        for (size_t column = first; column < end; column++) {
            char mark = decimal_mark_in(gradebook_cell(gradebook, row, column));
            lead += (mark == ',') - (mark == '.');
        }
    }
    return lead;
}

char gradebook_decimal_mark(const struct gradebook *gradebook)
{
    long lead = comma_lead(gradebook, gradebook->column, gradebook->column + 1);
    if (!lead)
        lead = comma_lead(gradebook, 0, gradebook->headings->count);
    return lead > 0 || (!lead && gradebook->table.delimiter == ';') ? ',' : '.';
}

const char *gradebook_maximum(const struct gradebook *gradebook, bool is_worksheet)
{
    size_t maxima = gradebook_find(gradebook, MOODLE_MAXIMUM_HEADING);
    /* In any other language it is known by its place. */
    if (is_worksheet && !gradebook_is_worksheet(gradebook, false) && maxima == NO_COLUMN)
        maxima = gradebook->column + 1;
    for (size_t row = gradebook->heading_row + 1; row < gradebook->table.rows.count; row++) {
        if (*gradebook_cell(gradebook, row, maxima))
            return gradebook_cell(gradebook, row, maxima);
        if (strcasecmp(gradebook_cell(gradebook, row, 0), CANVAS_MAXIMUM_ROW) == 0)
            return gradebook_cell(gradebook, row, gradebook->column);
    }
    return "";
}
