/* Notebooks in the search for leaks. Their text is JSON, so they are compared cell by cell. */
#pragma once

#include "notebook/notebook.h"

/* What a handout's notebooks hold, as entries named like "a.ipynb, cell 3". */
struct cell_texts {
    struct list sources, outputs;
};

/* Adds ENTRY's cells, whatever its name, and a finding for one that is marked as holding a secret.
 * False if it is no notebook. */
bool leak_add_cells(struct cell_texts *texts, const struct entry *entry, struct list *findings);

/* Looks in INDEX for the answers and hidden tests of the notebook SOLUTION, and among OUTPUTS for
 * what its answers printed or drew. TEMPLATE may be NULL. False if SOLUTION is no notebook. */
bool leak_find_notebook(struct list index, struct list outputs, const struct entry *solution,
                        const struct entry *template, struct list *findings);
