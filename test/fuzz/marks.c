/* The input is a file of marks, for a class of two and a step worth 5 with 1 extra. */
#include "class/marksheet.h"
#include "fuzz.h"

struct trial {
    const char *path;
    struct marksheet sheet;
};

static void attempt(void *context)
{
    static struct regrade regrade;
    struct trial *trial = context;
    if (!regrade.steps.count) {
        list_add(&regrade.steps, NEW(struct graded_step, "essay", "", 5 * POINT, .extra = POINT));
        FOR_EACH (char, id, LIST("007", "ada")) {
            struct member *member = NEW(struct member, format("key-%s", id));
            list_add(&member->people, person_new(id, "", format("%s@example.edu", id)));
            list_add(&regrade.roster.members, member);
        }
    }
    trial->sheet = marksheet_read(trial->path, &regrade);
}

void examine(struct text input)
{
    struct trial trial = {as_file(input)};
    if (refuses(attempt, &trial))
        return;
    for (size_t i = 0; i < MARK_COLUMNS; i++)
        assert(trial.sheet.columns[i] < trial.sheet.headings.count);
    FOR_EACH (struct mark_row, row, trial.sheet.rows) {
        assert(row->score == NO_SCORE || (row->score >= 0 && row->score <= 6 * POINT));
        assert(row->cells.count == trial.sheet.headings.count);
    }
    /* What a regrade writes back says the same. */
    struct trial again = {as_file(marksheet_text(&trial.sheet))};
    assert(!refuses(attempt, &again));
    again.sheet.path = trial.sheet.path;
    jv before = marksheet_to_json(&trial.sheet), after = marksheet_to_json(&again.sheet);
    assert(jv_equal(before, after));
}
