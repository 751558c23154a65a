#include "class/table.h"
#include "base/sheet.h"

#include <csv.h>

struct reading {
    struct table table;
    struct list row;
    size_t start, at; /* of the current cell, and of the byte being parsed */
};

static void take_cell(void *data, size_t size, void *context)
{
    struct reading *reading = context;
    char *cell = reading->table.cells + reading->start;
    if (size)
        memcpy(cell, data, size);
    list_add(&reading->row, cell);
    reading->start = reading->at + 1;
}

static void end_row(int byte, void *context)
{
    struct reading *reading = context;
    const char *end = reading->table.saved.data + reading->at;
    reading->start = reading->at + 1;
    if (byte == '\n' && reading->at && end[-1] == '\r')
        return;
    struct list *row = allocate(sizeof *row);
    *row = reading->row;
    reading->row = (struct list){0};
    list_add(&reading->table.rows, row);
    list_add(&reading->table.ends, end);
}

struct table table_read(const char *path)
{
    struct text text = file_read(path);
    struct reading reading = {{.saved = text, .cells = allocate(text.size + 1)}};
    struct csv_parser parser;
    sheet_refuse_utf16(text.data, text.size, path);
    if (strlen(text.data) != text.size)
        die("%s is not a CSV file. Save it as CSV, in UTF-8", file_label(path));
    reading.table.delimiter = sheet_delimiter(text.data, text.size, &reading.start);
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)reading.table.delimiter);
    /* A byte at a time, since libcsv does not say where a cell was. */
    for (reading.at = reading.start; reading.at < text.size; reading.at++)
        if (!csv_parse(&parser, text.data + reading.at, 1, take_cell, end_row, &reading))
            die("out of memory");
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, take_cell, end_row, &reading) != 0)
        die("%s, row %zu: a quote is never closed", file_label(path), reading.table.rows.count + 1);
    csv_free(&parser);
    return reading.table;
}

const char *table_cell(const struct list *row, size_t column)
{
    return column < row->count ? row->items[column] : "";
}

static const char *as_saved(const struct table *table, const char *cell)
{
    return table->saved.data + (cell - table->cells);
}

size_t *table_lines(const struct table *table)
{
    size_t *lines = allocate(table->rows.count * sizeof *lines), line = 1;
    const char *at = table->saved.data;
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct list *row = table->rows.items[i];
        for (; row->count && at < as_saved(table, row->items[0]); at++)
            line += *at == '\n' || (*at == '\r' && at[1] != '\n');
        lines[i] = line;
    }
    return lines;
}

struct text table_with_column(const struct table *table, size_t column, const char **cells)
{
    struct text text = text_of("");
    const char *copied = table->saved.data;
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct list *row = table->rows.items[i];
        const char *end = table->ends.items[i];
        if (!cells[i])
            continue;
        const char *start = column < row->count ? as_saved(table, row->items[column]) : end;
        text_add(&text, copied, (size_t)(start - copied));
        for (size_t present = row->count; present <= column; present++)
            text_add(&text, &table->delimiter, 1);
        sheet_add_cell(&text, cells[i], table->delimiter);
        copied = column + 1 < row->count ? as_saved(table, row->items[column + 1]) - 1 : end;
    }
    text_put(&text, copied);
    return text;
}

void table_write(const char *path, struct text sheet)
{
    if (same(path, "-"))
        fputs(sheet.data, stdout);
    else
        file_replace(path, sheet, false);
}
