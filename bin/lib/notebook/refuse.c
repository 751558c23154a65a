#include "notebook/refuse.h"
#include "base/region.h"
#include "notebook/role.h"

static bool is_otters(const struct cell *cell, const char *line)
{
    const char *words = folded(same(cell->type, "code") ? "" : line + strspn(line, "# "));
    if (list_has(LIST("begin question", "assignment config", "begin assignment", "begin tests"),
                 words))
        return true;
    const char *comment = strrchr(line, '#');
    return same(cell->type, "code") && comment && comment > line + strspn(line, "# \t") &&
           list_has(LIST("SOLUTION", "SOLUTION NO PROMPT"), trimmed(comment + 1));
}

static const char *noun_marked(const char *text)
{
    FOR_EACH (char, noun, LIST("SOLUTION", "HIDDEN TEST", "MARK SCHEME"))
        if (strstr(text, format("BEGIN %s", noun)) || strstr(text, format("END %s", noun)))
            return noun;
    return NULL;
}

bool cell_marks_secrets(const struct cell *cell)
{
    FOR_EACH (char, line, list_split(cell->source, "\n")) {
        const char *words = folded(comment_words(line));
        if (is_otters(cell, line) || same(words, "begin solution") ||
            same(words, "begin hidden tests"))
            return true;
    }
    return noun_marked(cell->source);
}

void refuse_odd_cell(const struct cell *cell, const char *where)
{
    FOR_EACH (char, line, list_split(cell->source, "\n")) {
        const char *words = comment_words(line);
        if (is_otters(cell, line))
            die("%s has Otter's marks, whose answers would reach students. Mark the notebook as "
                "share/doc/notebooks.md says",
                where);
        if (starts_with(words, "AUTOTEST") || starts_with(words, "HASHED AUTOTEST"))
            die("%s has an AUTOTEST line, which would test nothing. Use the notebook that "
                "`nbgrader generate_assignment --source_with_tests` writes",
                where);
    }
    const char *misfire = role_misfire(cell);
    if (misfire)
        die("%s: a cell has one marker, like \"TEST (2 points): title\" or \"BY HAND (2 points): "
            "title\". Correct \"%s\"",
            where, excerpt_line(misfire));
    if (cell->role == TEST_CELL && !same(cell->type, "code"))
        die("%s is a test, so it must be a code cell", where);
    if (cell->role != PLAIN_CELL && !cell->grade_id)
        die("%s has no grade_id. Give it one", where);
    if (cell_is_scored(cell) && !(cell->points >= 0 && isfinite(cell->points)))
        die("%s must state its points, as a number from 0", where);
}

void refuse_leftovers(const char *text, const char *where)
{
    if (noun_marked(text))
        die("%s: a %s marker must be a comment on a line of its own", where,
            folded(noun_marked(text)));
}
