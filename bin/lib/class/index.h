/* Finding people by what identifies them, in any letter case or Unicode form, and as spreadsheets
 * keep ids. */
#pragma once

#include "base/base.h"

/* Numbers, such as those of rows, by id. */
struct index {
    jv by_id, by_value;
};

struct index index_new(void);
void index_add(struct index *index, const char *id, size_t number); /* "" is no id */

jv index_find_exactly(const struct index *index, const char *id); /* a JSON array, or null */

/* That, or else the numbers of the ids that differ from ID only by leading zeros. */
jv index_find(const struct index *index, const char *id);
size_t index_number(jv found);

/* Without what people add to make a spreadsheet keep the zeros: '007 and ="007". */
char *id_plain(const char *cell);

/* A name's letters and digits in lower case, since each platform drops or changes the rest. */
char *name_squeezed(const char *name);

const char *address_in(const char *cell); /* "" unless it is an email address */

/* Is no word of NAME, a folder's, to be found in CELL? Accents are left out of it. */
bool names_differ(const char *name, const char *cell);
