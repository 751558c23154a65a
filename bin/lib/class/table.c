#include "class/table.h"
#include "base/file.h"
#include "sheet.h"

#include <csv.h>

struct reading {
    struct table table;
    struct list row;
};

static void take_cell(void *data, size_t size, void *context)
{
    list_add(&((struct reading *)context)->row, substring(data, size));
}

static void end_row(int byte, void *context)
{
    struct reading *reading = context;
    struct list *row = allocate(sizeof *row);
    *row = reading->row;
    reading->row = (struct list){0};
    list_add(&reading->table.rows, row);
}

struct table table_read(const char *path)
{
    struct text text = file_read_typed(path);
    struct reading reading = {0};
    struct csv_parser parser;
    size_t skip;
    sheet_refuse_utf16(text.data, text.size, path);
    reading.table.delimiter = sheet_delimiter(text.data, text.size, &skip);
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)reading.table.delimiter);
    csv_parse(&parser, text.data + skip, text.size - skip, take_cell, end_row, &reading);
    csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, take_cell, end_row, &reading) != 0)
        die("%s, row %zu: a quote is never closed", path, reading.table.rows.count + 1);
    return reading.table;
}

const char *table_cell(const struct list *row, size_t column)
{
    return column < row->count ? row->items[column] : "";
}
