/* The page as it is written: share/report/ inlined around inert blocks of JSON. */
#pragma once

#include "class/roster.h"

enum { STORE_MIB = 96, STUDENT_MIB = 4, TEXT_KIB = 64, PICTURE_KIB = 1024 };

/* Starts the page on standard output if PATH is NULL. PATH itself changes only in page_close. */
void page_open(const char *path);
void page_close(void);

/* A block that the page's script finds by KIND, in the order written. Frees VALUE. */
void page_add(const char *kind, jv value);

/* Feedback, files and pictures are stored once each, within a budget. Returns the number by which
 * the page finds the string CONTENT, or null if it does not fit. */
jv page_store(const char *content);

/* Gives the next student an equal share of the space left, so that the start of the alphabet cannot
 * use it up. WAITING counts them too. */
void page_next_student(size_t waiting);

char *base64_of(struct text bytes);
