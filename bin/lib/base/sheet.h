/* CSV as spreadsheets save it. */
#pragma once

#include "base/base.h"

/* The comma, semicolon or tab that divides the cells of the file that starts with START. Sets
 * SKIP to the length of what precedes the first row: a byte-order mark, or Excel's "sep=;" line. */
char sheet_delimiter(const char *start, size_t size, size_t *skip);

/* Dies if the file PATH, which starts with START, is what Excel and PowerShell call Unicode. */
void sheet_refuse_utf16(const char *start, size_t size, const char *path);

/* Quoted only if it must be. */
void sheet_add_cell(struct text *row, const char *cell, char delimiter);

/* The same for text from outside, with an apostrophe before whatever could start a formula. */
void sheet_add_text(struct text *row, const char *cell, char delimiter);

/* The text that such a cell stands for: a copy without those apostrophes. */
char *sheet_text_in(const char *cell);
