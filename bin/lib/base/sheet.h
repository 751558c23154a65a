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

/* The same for text from outside, through sheet_text_out. */
void sheet_add_text(struct text *row, const char *text, char delimiter);

/* A copy with an apostrophe before whatever could start a formula; and one without those. */
char *sheet_text_out(const char *text);
char *sheet_text_in(const char *cell);
