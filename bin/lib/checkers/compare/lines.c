#include "checkers/compare/lines.h"
#include "base/sheet.h"
#include "checkers/compare/decimal.h"

/* Equal lines must be cut at the same places: by size, or by words where numbers may vary. */
enum { BUFFER_SIZE = 65536, PIECE_SIZE = 1 << 20, PIECE_WORDS = 20000 };

static bool refill(struct lines *lines)
{
    if (lines->at == lines->end && lines->source.path) {
        lines->at = lines->buffer;
        lines->end =
            lines->at + file_read_some(lines->file, lines->buffer, BUFFER_SIZE, lines->source.path);
    }
    return lines->at < lines->end;
}

void lines_open(struct lines *lines)
{
    size_t skip;
    if (lines->source.path) {
        lines->file = file_open(lines->source.path);
        lines->buffer = reallocate(NULL, BUFFER_SIZE);
    } else {
        lines->at = text_string(&lines->source.content);
        lines->end = lines->at + lines->source.content.size;
    }
    text_put(&lines->line, "");
    refill(lines);
    size_t size = (size_t)(lines->end - lines->at);
    if (lines->how->csv) {
        csv_init(&lines->parser, CSV_APPEND_NULL);
        csv_set_delim(&lines->parser, (unsigned char)sheet_delimiter(lines->at, size, &skip));
        lines->at += skip;
    } else if (!lines->how->exact && size >= 3 && memcmp(lines->at, BYTE_ORDER_MARK, 3) == 0) {
        lines->at += 3;
    }
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static void append(struct text *line, char byte)
{
    if (line->size + 1 < line->room)
        line->data[line->size++] = byte;
    else
        text_add(line, &byte, 1);
}

/* Returns whether anything was read. */
static bool read_line(struct lines *lines)
{
    const struct comparison *how = lines->how;
    struct text *line = &lines->line;
    size_t words = 0;
    bool any = false, gap = false;
    while (refill(lines)) {
        char byte = *lines->at;
        bool ends = byte == '\n' || (byte == '\r' && !how->exact),
             completes = lines->after_return && byte == '\n';
        bool full = line->size >= PIECE_SIZE || (how->numeric && gap && words >= PIECE_WORDS);
        if (full && !ends && (!is_blank(byte) || line->size >= 2 * PIECE_SIZE))
            return lines->continues = true;
        lines->at++;
        lines->after_return = ends && byte == '\r';
        if (completes)
            continue;
        any = true;
        if (!(how->ignore_space && is_blank(byte) && (gap || !line->size)) && (!ends || how->exact))
            append(line, (char)(how->ignore_space && is_blank(byte) ? ' ' : byte));
        if (ends)
            break;
        words += is_blank(byte) && !gap;
        gap = is_blank(byte);
    }
    while (!how->exact && line->size && is_blank(line->data[line->size - 1]))
        line->size--;
    return any;
}

static bool read_word(struct lines *lines)
{
    struct text *word = &lines->line;
    while (refill(lines)) {
        char byte = *lines->at;
        bool is_gap = byte == ' ' || (byte >= '\t' && byte <= '\r');
        if (is_gap && word->size)
            break;
        if (word->size >= PIECE_SIZE)
            return lines->continues = true;
        lines->at++;
        if (byte == '\r' || (byte == '\n' && !lines->after_return)) {
            lines->line_ends++;
            lines->words_on_line = 0;
        }
        lines->after_return = byte == '\r';
        if (!is_gap || lines->how->gaps_count)
            append(word, byte);
        if (is_gap && word->size)
            return true;
    }
    lines->words_on_line++;
    return word->size > 0;
}

/* A spreadsheet rewrites 1.50 as 1.5 or 1.5E+00, and in some countries as 1,5. Returns false if
 * CELL is no number, or is a code such as 007. */
static bool add_number(struct text *line, char *cell, bool decimal_comma)
{
    enum { MAX_PADDING = 99 };
    struct decimal number;
    const char *digits = cell + (*cell == '-' || *cell == '+');
    char *comma = decimal_comma ? strchr(cell, ',') : NULL;
    if (comma && isdigit((unsigned char)comma[1]))
        *comma = '.';
    size_t size = decimal_read(cell, &number);
    bool is_number = size && !cell[size] && labs(number.exponent) <= MAX_PADDING &&
                     !(*digits == '0' && isdigit((unsigned char)digits[1]) && !*number.point);
    if (is_number)
        decimal_add(line, &number);
    if (comma)
        *comma = ',';
    return is_number;
}

static void take_cell(void *data, size_t size, void *context)
{
    struct lines *lines = context;
    struct text whole = text_plain((struct text){data, size});
    char *cell = trimmed(whole.data);
    lines->empty_cells += lines->cells++ > 0;
    if (*cell || strlen(whole.data) < whole.size) {
        for (; lines->empty_cells && lines->line.size <= PIECE_SIZE; lines->empty_cells--)
            text_put(&lines->line, ",");
        if (!add_number(&lines->line, cell, csv_get_delim(&lines->parser) != ','))
            sheet_add_cell(&lines->line, cell, ',');
        text_put(&lines->line, strlen(whole.data) < whole.size ? "\\0" : "");
    }
    text_free(&whole);
    free(cell);
}

static void end_row(int byte, void *context)
{
    struct lines *lines = context;
    lines->row_done = lines->line.size > 0;
    lines->too_long |= lines->line.size > PIECE_SIZE;
    lines->cells = lines->empty_cells = 0;
}

/* A row, as its cells joined by commas. Empty rows and empty cells at the end are dropped. */
static bool read_row(struct lines *lines)
{
    for (lines->row_done = false; !lines->row_done;) {
        lines->too_long |=
            lines->line.size > PIECE_SIZE || csv_get_buffer_size(&lines->parser) > PIECE_SIZE;
        if (lines->too_long || !refill(lines)) {
            csv_fini(&lines->parser, take_cell, end_row, lines);
            return lines->row_done;
        }
        const char *stop = lines->at;
        while (stop + 1 < lines->end && *stop != '\n' && *stop != '\r')
            stop++;
        csv_parse(&lines->parser, lines->at, (size_t)(stop + 1 - lines->at), take_cell, end_row,
                  lines);
        lines->at = stop + 1;
    }
    return true;
}

bool lines_next(struct lines *lines)
{
    do {
        lines->number += !lines->continues;
        lines->continues = false;
        lines->line.size = 0;
        lines->ended = lines->ended || !(lines->how->csv      ? read_row(lines)
                                         : lines->how->tokens ? read_word(lines)
                                                              : read_line(lines));
        lines->line.data[lines->line.size] = '\0';
    } while (lines->how->ignore_space && !lines->ended && !lines->line.size);
    return !lines->ended;
}

void lines_close(struct lines *lines)
{
    if (lines->buffer)
        close(lines->file);
    if (lines->how->csv)
        csv_free(&lines->parser);
    free(lines->buffer);
    text_free(&lines->line);
}
