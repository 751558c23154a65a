#include "class/worksheet.h"
#include "class/roster.h"
#include "platform/moodle.h"

static struct index names_in(const struct gradebook *gradebook, size_t column)
{
    struct index names = index_new();
    for (size_t row = gradebook->heading_row + 1; row < gradebook->table.rows.count; row++)
        index_add(&names, name_squeezed(gradebook_cell(gradebook, row, column)), row);
    return names;
}

/* How many of the folders' names are in COLUMN. Blind marking gives them all one. */
static size_t named_in(const struct gradebook *gradebook, size_t column, struct list members)
{
    struct index names = names_in(gradebook, column);
    struct list named = {0};
    FOR_EACH (struct member, member, members)
        if (json_count(index_find_exactly(&names, name_squeezed(member->sender->name))))
            list_add(&named, member->sender->name);
    list_sort_unique(&named);
    return named.count;
}

/* The headings may be in any language, so a column is also known by the names in it. */
const struct worksheet *worksheet_of(const struct gradebook *gradebook, struct list members)
{
    struct worksheet *worksheet =
        NEW(struct worksheet, gradebook, gradebook_find(gradebook, MOODLE_NAME_HEADING));
    if (worksheet->name_column == NO_COLUMN &&
        gradebook_find(gradebook, MOODLE_GROUP_HEADING) != MOODLE_NAME_COLUMN &&
        named_in(gradebook, MOODLE_NAME_COLUMN, members))
        worksheet->name_column = MOODLE_NAME_COLUMN;
    worksheet->names = names_in(gradebook, worksheet->name_column);
    size_t best = NO_COLUMN, most = members.count / 2;
    for (size_t column = MOODLE_NAME_COLUMN; column < gradebook->headings->count; column++) {
        size_t named = named_in(gradebook, column, members);
        best = named > most ? column : best;
        most = named > most ? named : most;
    }
    worksheet->by_groups = best != NO_COLUMN && best != worksheet->name_column;
    if (worksheet->by_groups)
        worksheet->groups = names_in(gradebook, best);
    return worksheet;
}

bool worksheet_names_another(const struct worksheet *worksheet, size_t row, const char *name)
{
    const char *cell = gradebook_cell(worksheet->gradebook, row, worksheet->name_column);
    if (json_count(index_find_exactly(&worksheet->names, name_squeezed(name))))
        return !same(name_squeezed(name), name_squeezed(cell));
    return names_differ(name, cell);
}
