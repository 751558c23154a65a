#include "class/marksheet.h"
#include "base/sheet.h"
#include "class/table.h"

#define TYPED_HEADING "from the report"

static const char *const column_names[] = {"student", "step", "score", "reason", "upload"};

static bool is_blank(const struct list *cells, size_t from)
{
    for (size_t i = from; i < cells->count; i++)
        if (*trimmed(cells->items[i]))
            return false;
    return true;
}

/* The report could not write any other bytes back as they were. */
static void require_utf8(const struct list *cells, const char *where)
{
    FOR_EACH (char, cell, *cells)
        if (!same(jv_string_value(jv_string(cell)), cell))
            die("%s is not UTF-8. Save the file as \"CSV UTF-8\"", where);
}

static size_t place_column(struct list *headings, const char *name, const char *where)
{
    size_t found = headings->count;
    for (size_t i = 0; i < headings->count; i++) {
        if (same(folded(headings->items[i]), name) && found < i)
            die("%s: two columns are headed \"%s\". Keep one", where, name);
        if (same(folded(headings->items[i]), name))
            found = i;
    }
    if (found == headings->count)
        list_add(headings, name);
    return found;
}

static void read_headings(struct marksheet *sheet, struct list cells, const char *where)
{
    list_extend(&sheet->headings, cells);
    sheet->is_typed =
        cells.count == MARK_COLUMNS + 1 && same(cells.items[MARK_COLUMNS], TYPED_HEADING);
    for (size_t i = 0; i < MARK_COLUMNS; i++) {
        sheet->columns[i] = place_column(&sheet->headings, column_names[i], where);
        if (cells.count && i <= MARK_SCORE && sheet->columns[i] >= cells.count)
            die("%s: no column is headed \"%s\". The first line must be: student,step,score,reason",
                where, column_names[i]);
    }
}

static const struct submitter *student_named(const struct lookup *lookup, const char *cell,
                                             const char *where)
{
    struct list found = lookup_find(lookup, cell), keys = {0};
    FOR_EACH (struct submitter, each, found)
        list_add_new(&keys, each->member->key);
    if (!*cell)
        die("%s names no student. Give an id or an email", where);
    if (keys.count > 1)
        die("%s: %s could mean any of %s. Write one of those", where, excerpt_line(cell),
            list_join(keys, ", "));
    return found.count ? found.items[0] : NULL;
}

/* A spreadsheet may capitalize what is typed. */
static const struct graded_step *step_named(struct list steps, const char *cell, const char *where)
{
    const struct graded_step *found = NULL;
    struct list names = {0};
    FOR_EACH (struct graded_step, step, steps) {
        if (same(step->name, cell) || (!found && strcasecmp(step->name, cell) == 0))
            found = step;
        list_add(&names, step->name);
    }
    if (!found)
        die("%s: \"%s\" is not a step with points or a checker. Write one of: %s", where,
            excerpt_line(cell), list_join(names, ", "));
    return found;
}

static points score_in(const char *cell, const struct graded_step *step, const char *where)
{
    const char *text = replaced(cell, ",", ".");
    points most = step->points + step->extra;
    double number;
    if (!*cell)
        return NO_SCORE;
    if (text[strspn(text, DIGITS ".")] || !number_parse(text, &number) ||
        number > (double)most / POINT)
        die("%s: the score for %s must be a number from 0 to %s, not \"%s\"", where, step->name,
            points_text(most), excerpt_line(cell));
    if (number >= 1 && number * 1000 <= (double)most / POINT &&
        strlen(text) == strcspn(text, ".") + 4)
        die("%s: %s could be in thousands or have decimals. Write %s or %s0", where, cell,
            replaced(text, ".", ""), cell);
    return points_parse(text, format("%s: the score", where));
}

static char *text_at(const struct list *cells, size_t column)
{
    return trimmed(sheet_text_in(text_plain(text_of(table_cell(cells, column))).data));
}

static char *text_in(const struct marksheet *sheet, const struct list *cells,
                     enum mark_column column)
{
    return text_at(cells, sheet->columns[column]);
}

static struct mark_row *read_row(const struct marksheet *sheet, const struct list *cells,
                                 const struct lookup *lookup, struct list steps, const char *where)
{
    struct mark_row *row = NEW(struct mark_row, where, .reason = text_in(sheet, cells, MARK_REASON),
                               .upload = folded(text_in(sheet, cells, MARK_UPLOAD)));
    for (size_t i = 0; i < sheet->headings.count; i++)
        list_add(&row->cells, table_cell(cells, i));
    row->typed = sheet->is_typed ? text_at(cells, MARK_COLUMNS) : "";
    row->named = text_in(sheet, cells, MARK_STUDENT);
    row->student = student_named(lookup, row->named, where);
    row->step = step_named(steps, text_in(sheet, cells, MARK_STEP), where);
    row->score = score_in(text_in(sheet, cells, MARK_SCORE), row->step, where);
    return row;
}

struct marksheet marksheet_read(const char *path, const struct regrade *regrade)
{
    struct marksheet sheet = {path, .delimiter = ','};
    struct table table = exists(path) ? table_read(path) : (struct table){0};
    struct lookup lookup = lookup_of(&regrade->roster);
    if (table.delimiter == ';' || table.delimiter == '\t')
        sheet.delimiter = table.delimiter;
    size_t width = 0, *lines = table_lines(&table);
    FOR_EACH (struct list, cells, table.rows) {
        const char *where = format("%s, line %zu", path, *lines++);
        if (is_blank(cells, 0))
            continue;
        require_utf8(cells, where);
        if (!width) {
            read_headings(&sheet, *cells, where);
            width = cells->count;
        } else if (!is_blank(cells, width)) {
            die("%s has more cells than there are headings. Put quotes around a cell that holds "
                "a \"%c\"",
                where, table.delimiter);
        } else {
            list_add(&sheet.rows, read_row(&sheet, cells, &lookup, regrade->steps, where));
        }
    }
    if (!width)
        read_headings(&sheet, (struct list){0}, path);
    return sheet;
}

static void set_cell(const struct marksheet *sheet, struct mark_row *row, enum mark_column column,
                     const char *text)
{
    row->cells.items[sheet->columns[column]] = sheet_text_out(text);
}

static const char *score_text(points score)
{
    return score == NO_SCORE ? "" : points_text(score);
}

struct mark_row *marksheet_add_row(struct marksheet *sheet, const struct mark_row *like)
{
    struct mark_row *row = NEW(struct mark_row, .named = like->named, .student = like->student,
                               .step = like->step, .score = NO_SCORE);
    while (row->cells.count < sheet->headings.count)
        list_add(&row->cells, "");
    set_cell(sheet, row, MARK_STUDENT, like->named);
    set_cell(sheet, row, MARK_STEP, like->step->name);
    list_add(&sheet->rows, row);
    return row;
}

void marksheet_set_mark(const struct marksheet *sheet, struct mark_row *row,
                        const struct mark_row *from)
{
    row->score = from->score;
    row->reason = from->reason;
    row->upload = from->upload;
    /* A spreadsheet that saves with semicolons would read 4.5 as a date. */
    set_cell(sheet, row, MARK_SCORE,
             replaced(score_text(row->score), ".", sheet->delimiter == ';' ? "," : "."));
    set_cell(sheet, row, MARK_REASON, row->reason);
    set_cell(sheet, row, MARK_UPLOAD, row->upload);
}

/* The delimiter is told from the unquoted ones, so a cell with any of them gets quotes. */
static void add_line(struct text *text, struct list cells, char delimiter)
{
    for (size_t i = 0; i < cells.count; i++) {
        const char *other = strpbrk(cells.items[i], ",;\t");
        text_add(text, &delimiter, i > 0);
        sheet_add_cell(text, cells.items[i], *(other ? other : &delimiter));
    }
    text_put(text, "\r\n");
}

struct text marksheet_text(const struct marksheet *sheet)
{
    struct text text = text_of(BYTE_ORDER_MARK); /* Excel needs it to read UTF-8 */
    add_line(&text, sheet->headings, sheet->delimiter);
    FOR_EACH (struct mark_row, row, sheet->rows)
        add_line(&text, row->cells, sheet->delimiter);
    return text;
}

jv marksheet_to_json(const struct marksheet *sheet)
{
    jv rows = jv_array();
    FOR_EACH (struct mark_row, row, sheet->rows)
        json_append(
            &rows, JSON_OBJECT({"student", jv_string(row->named)},
                               {"key", ONLY_IF(row->student, jv_string(row->student->member->key))},
                               {"step", jv_string(row->step->name)},
                               {"score", jv_string(score_text(row->score))},
                               {"reason", jv_string(row->reason)}));
    return JSON_OBJECT(
        {"format", jv_number(CLASS_FORMAT)}, {"path", jv_string(sheet->path)},
        {"typed", jv_string(marks_typed_prefix(*sheet->path ? sheet->path : "marks"))},
        {"rows", rows});
}
