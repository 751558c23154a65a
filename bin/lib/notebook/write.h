/* The notebooks that we write. */
#pragma once

#include "notebook/notebook.h"

/* All that its author wrote, as a notebook in one form: each cell's type, source, attachments and
 * grade id. It lacks what running or saving changes: outputs, cell ids, blank cells and all other
 * metadata. Content that is no notebook is returned as it is. */
struct text notebook_essence(struct text content);

/* Did we derive it from a source? */
bool notebook_is_derived(struct text content);

/* The file for these CELLS, each from cell_json, in nbformat 4.MINOR. */
struct text notebook_text(jv cells, jv metadata, int minor);
jv cell_json(const char *type, const char *source, jv metadata, jv attachments);
